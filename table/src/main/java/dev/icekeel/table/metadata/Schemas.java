package dev.icekeel.table.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;

/** Every schema that a table has had and that could be parsed. */
public final class Schemas {
  private static final Schema POSITION_DELETES =
      new Schema(
          MetadataColumns.DELETE_FILE_PATH,
          MetadataColumns.DELETE_FILE_POS,
          MetadataColumns.ROW_ID,
          MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER);

  private final List<Schema> all;
  private final OptionalInt currentId;
  private final Map<Integer, JsonNode> otherDefaults;
  private final Map<Integer, Column> columns = new HashMap<>();

  public Schemas(List<Schema> all, OptionalInt currentId) {
    this(all, currentId, Map.of());
  }

  Schemas(List<Schema> all, OptionalInt currentId, Map<Integer, JsonNode> otherDefaults) {
    this.otherDefaults = Map.copyOf(otherDefaults);
    this.all = List.copyOf(all);
    this.currentId = currentId;
    Stream.concat(
            current().stream(), Stream.concat(all.reversed().stream(), Stream.of(POSITION_DELETES)))
        .flatMap(schema -> Column.allOf(schema).stream())
        .forEach(column -> columns.putIfAbsent(column.id(), column));
  }

  /** In the order of the metadata file. */
  public List<Schema> all() {
    return all;
  }

  public OptionalInt currentId() {
    return currentId;
  }

  /** By field id, the initial defaults that Iceberg's fields cannot hold: nested or malformed. */
  public Map<Integer, JsonNode> otherDefaults() {
    return otherDefaults;
  }

  public Optional<Schema> current() {
    return currentId.isPresent() ? byId(currentId.getAsInt()) : Optional.empty();
  }

  public Optional<Schema> byId(int id) {
    return all.stream().filter(schema -> schema.schemaId() == id).findFirst();
  }

  /**
   * A field's latest name and type, even if it has been dropped. The reserved fields that files
   * keep statistics for, such as a position delete's {@code file_path}, are found too.
   */
  public Optional<Column> column(int fieldId) {
    return Optional.ofNullable(columns.get(fieldId));
  }

  /** The latest name, or "field 17" for an id that no schema has. */
  public String nameOf(int fieldId) {
    return column(fieldId).map(Column::name).orElse("field " + fieldId);
  }

  /** As in "region, placed". */
  public String namesOf(List<Integer> fieldIds) {
    return fieldIds.stream().map(this::nameOf).collect(Collectors.joining(", "));
  }
}
