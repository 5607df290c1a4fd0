package dev.icekeel.table.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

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

  /**
   * A schema's columns whose id left the schemas and came back under another name, each with the
   * name that it had before.
   */
  public Map<Column, String> reusedIdsIn(Schema schema) {
    List<Schema> earlier =
        all.stream()
            .filter(each -> each.schemaId() <= schema.schemaId())
            .sorted(Comparator.comparingInt(Schema::schemaId).reversed())
            .toList();
    Map<Column, String> reused = new LinkedHashMap<>();
    for (Column column : Column.allOf(schema)) {
      nameBeforeReuse(column.id(), earlier).ifPresent(name -> reused.put(column, name));
    }
    return reused;
  }

  private static Optional<String> nameBeforeReuse(int fieldId, List<Schema> newestFirst) {
    Set<String> namesSince = new HashSet<>();
    boolean wasAbsent = false;
    for (Schema schema : newestFirst) {
      Types.NestedField field = schema.findField(fieldId);
      if (field == null) {
        wasAbsent = true;
      } else if (wasAbsent) {
        return Optional.of(field.name()).filter(name -> !namesSince.contains(name));
      } else {
        namesSince.add(field.name());
      }
    }
    return Optional.empty();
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
