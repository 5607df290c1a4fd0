package dev.icekeel.sample;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/** A manifest or manifest list held in memory, so that a test can change it and write it back. */
public final class AvroFile {
  private final Map<String, String> header = new TreeMap<>();
  private final List<GenericRecord> records = new ArrayList<>();
  private Schema schema;

  private AvroFile(DataFileStream<GenericRecord> stream) {
    schema = stream.getSchema();
    stream.getMetaKeys().stream()
        .filter(key -> !key.startsWith("avro."))
        .forEach(key -> header.put(key, stream.getMetaString(key)));
    stream.forEach(records::add);
  }

  public static AvroFile read(Path path) {
    try (DataFileStream<GenericRecord> stream =
        new DataFileStream<>(Files.newInputStream(path), new GenericDatumReader<>())) {
      return new AvroFile(stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The header's entries, but for Avro's own. Changes to the map are written. */
  public Map<String, String> header() {
    return header;
  }

  /** Changes to the list and to its records are written. */
  public List<GenericRecord> records() {
    return records;
  }

  /**
   * Edits the Avro schema as JSON. Values follow their field id, or their name where the id is new
   * or gone, so fields can be renamed, reordered, removed or added as optional.
   */
  public void editSchema(Consumer<ObjectNode> edit) {
    ObjectNode json = JsonUtil.parse(schema.toString(), ObjectNode.class::cast);
    edit.accept(json);
    schema = new Schema.Parser().parse(json.toString());
    records.replaceAll(record -> reshape(record, schema));
  }

  /** Removes the fields of this name from the schema, at any depth. */
  public void removeField(String name) {
    editSchema(json -> json.findParents("fields").forEach(record -> removeField(record, name)));
  }

  private static void removeField(JsonNode node, String name) {
    if (node.path("fields") instanceof ArrayNode fields) {
      fields.removeIf(field -> field.path("name").asText().equals(name));
    }
    node.forEach(child -> removeField(child, name));
  }

  /** Writes the file uncompressed, each record in a block of its own. */
  public void write(Path path) {
    try (DataFileWriter<GenericRecord> writer =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      header.forEach(writer::setMeta);
      writer.create(schema, path.toFile());
      for (GenericRecord record : records) {
        writer.append(record);
        writer.sync();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static GenericRecord reshape(GenericRecord record, Schema target) {
    GenericRecord reshaped = new GenericData.Record(target);
    for (Schema.Field field : target.getFields()) {
      Object id = field.getObjectProp("field-id");
      Schema.Field source =
          record.getSchema().getFields().stream()
              .filter(old -> id != null && id.equals(old.getObjectProp("field-id")))
              .findFirst()
              .orElse(record.getSchema().getField(field.name()));
      if (source != null) {
        reshaped.put(field.pos(), reshapeValue(record.get(source.pos()), field.schema()));
      }
    }
    return reshaped;
  }

  private static @Nullable Object reshapeValue(@Nullable Object value, Schema target) {
    Schema type = target.isUnion() ? target.getTypes().getLast() : target;
    return switch (value) {
      case null -> null;
      case GenericRecord record -> reshape(record, type);
      case List<?> list ->
          list.stream().map(element -> reshapeValue(element, type.getElementType())).toList();
      default -> value;
    };
  }
}
