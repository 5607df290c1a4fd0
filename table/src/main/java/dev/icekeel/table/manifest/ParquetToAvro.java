package dev.icekeel.table.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.avro.io.Encoder;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * One field of a Parquet schema, with the Avro schema and encoding that hold the same values. Lists
 * and maps both become arrays, as in an Avro manifest.
 */
final class ParquetToAvro {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final Type type;
  private final String[] path;
  private final int definitionLevel;
  private final int repetitionLevel;
  private final List<ParquetToAvro> children = new ArrayList<>();

  /** The readers of all columns below this field, in the row group that is being read. */
  private List<ColumnReader> columns = List.of();

  /** With no path, the field is the whole row. */
  ParquetToAvro(MessageType schema, String... path) {
    boolean isRoot = path.length == 0;
    this.type =
        isRoot
            ? new GroupType(Type.Repetition.REQUIRED, "row", schema.getFields())
            : schema.getType(path);
    this.path = path;
    this.definitionLevel = isRoot ? 0 : schema.getMaxDefinitionLevel(path);
    this.repetitionLevel = isRoot ? 0 : schema.getMaxRepetitionLevel(path);
    if (!type.isPrimitive()) {
      for (Type field : type.asGroupType().getFields()) {
        String[] below = Arrays.copyOf(path, path.length + 1);
        below[path.length] = field.getName();
        children.add(new ParquetToAvro(schema, below));
      }
    }
  }

  JsonNode avroSchema() {
    JsonNode value = valueSchema();
    return switch (type.getRepetition()) {
      case REQUIRED -> value;
      case OPTIONAL -> JSON.arrayNode().add("null").add(value);
      case REPEATED -> JSON.objectNode().put("type", "array").set("items", value);
    };
  }

  void startRowGroup(MessageType schema, ColumnReadStore store) {
    children.forEach(child -> child.startRowGroup(schema, store));
    columns =
        type.isPrimitive()
            ? List.of(store.getColumnReader(schema.getColumnDescription(path)))
            : children.stream().flatMap(child -> child.columns.stream()).toList();
  }

  /** Moves the field's next value from the columns to the encoder. */
  void copy(Encoder out) throws IOException {
    if (type.isRepetition(Type.Repetition.REQUIRED)) {
      copyValue(out);
      return;
    }
    ColumnReader first = columns.getFirst();
    if (first.getCurrentDefinitionLevel() < definitionLevel) {
      // Zero is both the null branch of a union and the end of an array.
      out.writeLong(0);
      columns.forEach(ColumnReader::consume);
    } else if (type.isRepetition(Type.Repetition.OPTIONAL)) {
      out.writeIndex(1);
      copyValue(out);
    } else {
      // The number of items is not known ahead, so each is a block of its own.
      do {
        out.writeLong(1);
        copyValue(out);
      } while (first.getCurrentRepetitionLevel() == repetitionLevel);
      out.writeLong(0);
    }
  }

  private JsonNode valueSchema() {
    if (type.isPrimitive()) {
      return primitiveSchema();
    }
    if (isWrapper()) {
      return children.getFirst().avroSchema();
    }
    ObjectNode record =
        JSON.objectNode().put("type", "record").put("name", "r_" + String.join("_", path));
    ArrayNode fields = record.putArray("fields");
    for (ParquetToAvro child : children) {
      ObjectNode field = fields.addObject().put("name", child.type.getName());
      field.set("type", child.avroSchema());
      if (child.type.getId() != null) {
        field.put("field-id", child.type.getId().intValue());
      }
    }
    return record;
  }

  /** Whether this is a group that Parquet puts round a list or map, or round a list's element. */
  private boolean isWrapper() {
    return children.size() == 1
        && (type.isRepetition(Type.Repetition.REPEATED)
            || children.getFirst().type.isRepetition(Type.Repetition.REPEATED));
  }

  private JsonNode primitiveSchema() {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    String name =
        switch (type.asPrimitiveType().getPrimitiveTypeName()) {
          case BOOLEAN -> "boolean";
          case INT32 -> isDecimal() ? "bytes" : "int";
          case INT64 -> isDecimal() ? "bytes" : "long";
          case FLOAT -> "float";
          case DOUBLE -> "double";
          case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 ->
              logical instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
                  ? "string"
                  : "bytes";
        };
    ObjectNode schema = JSON.objectNode().put("type", name);
    if (logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
      schema.put("logicalType", "timestamp-" + time.getUnit().name().toLowerCase(Locale.ROOT));
    } else if (logical instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation time) {
      schema.put("logicalType", "time-" + time.getUnit().name().toLowerCase(Locale.ROOT));
    } else if (logical instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
      schema.put("logicalType", "date");
    } else if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      schema
          .put("logicalType", "decimal")
          .put("precision", decimal.getPrecision())
          .put("scale", decimal.getScale());
    }
    return schema;
  }

  private void copyValue(Encoder out) throws IOException {
    if (!type.isPrimitive()) {
      for (ParquetToAvro child : children) {
        child.copy(out);
      }
      return;
    }
    ColumnReader column = columns.getFirst();
    switch (type.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> out.writeBoolean(column.getBoolean());
      case INT32 -> copyNumber(column.getInteger(), out);
      case INT64 -> copyNumber(column.getLong(), out);
      case FLOAT -> out.writeFloat(column.getFloat());
      case DOUBLE -> out.writeDouble(column.getDouble());
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> out.writeBytes(column.getBinary().getBytes());
    }
    column.consume();
  }

  private void copyNumber(long number, Encoder out) throws IOException {
    if (isDecimal()) {
      out.writeBytes(BigInteger.valueOf(number).toByteArray());
    } else {
      out.writeLong(number);
    }
  }

  private boolean isDecimal() {
    return type.getLogicalTypeAnnotation()
        instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
  }
}
