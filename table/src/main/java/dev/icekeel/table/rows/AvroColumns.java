package dev.icekeel.table.rows;

import dev.icekeel.table.avro.AvroContainer;
import dev.icekeel.table.avro.AvroSchemas;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.rows.FileColumn.Encoding;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Quotation;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** An Avro schema as columns. */
final class AvroColumns {
  private static final int MAX_DEPTH = 200;

  /** A named type can be used many times in the next, so a short schema can spell billions. */
  private static final int MAX_COLUMNS = 100_000;

  private final String path;
  private int columns;

  private AvroColumns(String path) {
    this.path = path;
  }

  static List<FileColumn> of(String path, AvroContainer container) {
    Schema record = AvroSchemas.parse(path, container.schemaJson());
    try {
      return new AvroColumns(path).fields(record, 0);
    } catch (Refusal e) {
      throw e;
    } catch (RuntimeException e) {
      throw Damage.corrupt(path, "has an Avro schema that cannot be used: " + Quotation.of(e))
          .exception();
    }
  }

  private List<FileColumn> fields(Schema record, int depth) {
    return record.getFields().stream()
        .map(
            field ->
                column(
                    Objects.requireNonNullElse(field.getProp("iceberg-field-name"), field.name()),
                    number(field, "field-id"),
                    field.schema(),
                    depth))
        .toList();
  }

  /** The one branch that is not null, where a schema is such a union. */
  private static Schema unwrapped(Schema schema) {
    if (!schema.isUnion()) {
      return schema;
    }
    List<Schema> branches =
        schema.getTypes().stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
    return branches.size() == 1 ? branches.getFirst() : schema;
  }

  private FileColumn column(String name, OptionalInt id, Schema schema, int depth) {
    if (depth >= MAX_DEPTH) {
      throw Damage.unsupported(
              path,
              "has an Avro schema that nests deeper than the limit of " + MAX_DEPTH + " levels")
          .exception();
    } else if (++columns > MAX_COLUMNS) {
      throw Damage.unsupported(
              path,
              "has an Avro schema of more than the limit of "
                  + Quantities.count(MAX_COLUMNS, "field"))
          .exception();
    }
    return new FileColumn(name, id, shape(unwrapped(schema), depth + 1));
  }

  private FileColumn.Shape shape(Schema schema, int depth) {
    String logical = Objects.requireNonNullElse(schema.getProp("logicalType"), "");
    return switch (schema.getType()) {
      case RECORD ->
          logical.equals("variant")
              ? FileColumn.leaf(Types.VariantType.get())
              : new FileColumn.Struct(fields(schema, depth));
      case ARRAY -> {
        FileColumn element =
            column("element", number(schema, "element-id"), schema.getElementType(), depth);
        List<FileColumn> pair = element.children();
        yield logical.equals("map") && pair.size() == 2
            ? new FileColumn.MapOf(pair.getFirst(), pair.getLast())
            : new FileColumn.ListOf(element);
      }
      case MAP ->
          new FileColumn.MapOf(
              new FileColumn(
                  "key", number(schema, "key-id"), FileColumn.leaf(Types.StringType.get())),
              column("value", number(schema, "value-id"), schema.getValueType(), depth));
      case UNION -> new FileColumn.Foreign("a union");
      case NULL -> FileColumn.leaf(Types.UnknownType.get());
      case BOOLEAN -> FileColumn.leaf(Types.BooleanType.get());
      case FLOAT -> FileColumn.leaf(Types.FloatType.get());
      case DOUBLE -> FileColumn.leaf(Types.DoubleType.get());
      case STRING, ENUM -> FileColumn.leaf(Types.StringType.get());
      case INT, LONG -> integer(schema, logical);
      case BYTES, FIXED ->
          logical.equals("decimal") && number(schema, "precision").orElse(0) > 38
              ? new FileColumn.Foreign("a decimal of more than 38 digits")
              : FileColumn.leaf(binary(schema, logical));
    };
  }

  private static Type binary(Schema schema, String logical) {
    if (logical.equals("decimal")) {
      return Types.DecimalType.of(
          number(schema, "precision").orElseThrow(), number(schema, "scale").orElse(0));
    }
    boolean isUuid =
        logical.equals("uuid")
            && schema.getType() == Schema.Type.FIXED
            && schema.getFixedSize() == 16;
    return isUuid ? Types.UUIDType.get() : Types.BinaryType.get();
  }

  private static FileColumn.Leaf integer(Schema schema, String logical) {
    Encoding encoding = logical.endsWith("-millis") ? Encoding.MILLIS : Encoding.PLAIN;
    if (logical.equals("date")) {
      return new FileColumn.Leaf(Types.DateType.get(), encoding);
    } else if (logical.startsWith("time-")) {
      return new FileColumn.Leaf(
          Types.TimeType.get(), logical.endsWith("-nanos") ? Encoding.NANOS : encoding);
    } else if (logical.contains("timestamp-")) {
      boolean utc =
          !logical.startsWith("local")
              && !"false".equals(String.valueOf(schema.getObjectProp("adjust-to-utc")));
      return new FileColumn.Leaf(FileColumn.timestamp(logical.endsWith("-nanos"), utc), encoding);
    }
    return FileColumn.leaf(
        schema.getType() == Schema.Type.INT ? Types.IntegerType.get() : Types.LongType.get());
  }

  private static OptionalInt number(JsonProperties holder, String key) {
    String text = String.valueOf(holder.getObjectProp(key));
    return text.matches("-?\\d+") ? OptionalInt.of(Integer.parseInt(text)) : OptionalInt.empty();
  }
}
