package dev.icekeel.table.file.lone;

import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Damage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.types.TypeUtil;

/** A delete file: what it deletes, and the structure of its Parquet or Avro. */
public record DeleteContent(Section deletes, Contents structure) implements Contents {
  private static final int MAX_KEYS = 1_000_000;

  /** The file with what it deletes, if it is a delete file. */
  static Optional<LoneFile> read(RowFile file) {
    if (file.fieldIds().contains(MetadataColumns.DELETE_FILE_PATH.fieldId())) {
      return Optional.of(positions(file));
    }
    // Only this property tells an equality delete file from a data file with the same columns.
    return "equality".equals(file.properties().get("delete-type"))
        ? Optional.of(keys(file))
        : Optional.empty();
  }

  @Override
  public Description describe() {
    Description inner = structure.describe();
    return new Description(
        inner.facts(), Stream.concat(Stream.of(deletes), inner.sections().stream()).toList());
  }

  private static LoneFile positions(RowFile file) {
    Map<String, DeletionVector.Builder> byPath = new TreeMap<>();
    Optional<Damage> damage =
        new FileRows(file.rows().file(), file.rows().format(), DeleteSchemaUtil::pathPosSchema)
            .forEach(
                Long.MAX_VALUE,
                (_, row) ->
                    byPath
                        .computeIfAbsent(
                            row.get(0, String.class), _ -> new DeletionVector.Builder())
                        .add(row.get(1, Long.class)));
    var targets =
        byPath.entrySet().stream().map(e -> Map.entry(e.getKey(), e.getValue().build())).toList();
    Section section =
        Section.of("Deletes from", targets)
            .numbered("File")
            .column("Rows", target -> DescriptionCells.count(target.getValue().cardinality()))
            .column("Path", target -> DescriptionCells.path(target.getKey()))
            .details(target -> PuffinContent.positions(Optional.of(target.getValue())))
            .build();
    return lone(file, FileKind.POSITION_DELETES, section, damage);
  }

  private static LoneFile keys(RowFile file) {
    // The file may hold whole rows, of which only some columns are the key.
    Set<String> keyIds =
        Set.copyOf(List.of(file.properties().getOrDefault("delete-field-ids", "").split(", *")));
    List<DescriptionCell> keys = new ArrayList<>();
    Optional<Damage> damage =
        new FileRows(file.rows().file(), file.rows().format(), () -> keySchema(file, keyIds))
            .forEach(MAX_KEYS, (type, row) -> keys.add(FileRows.cells(type, row)));
    Section section = Section.of("Deleted keys", keys).column("Key", key -> key).build();
    return lone(file, FileKind.EQUALITY_DELETES, section, damage);
  }

  private static Schema keySchema(RowFile file, Set<String> keyIds) {
    Schema all = file.rows().schemaOfFile().get();
    Set<Integer> ids =
        file.fieldIds().stream()
            .filter(id -> keyIds.contains(id.toString()))
            .collect(Collectors.toSet());
    return ids.isEmpty() ? all : TypeUtil.select(all, ids);
  }

  private static LoneFile lone(
      RowFile file, FileKind kind, Section section, Optional<Damage> damage) {
    return new LoneFile(
        file.rows().file(),
        kind,
        new DeleteContent(section, file.structure().contents()),
        damage.stream().toList());
  }
}
