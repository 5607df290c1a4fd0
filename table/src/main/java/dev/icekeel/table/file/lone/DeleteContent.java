package dev.icekeel.table.file.lone;

import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.rows.FileColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.MetadataColumns;

/** A delete file: what it deletes, and the structure of its Parquet or Avro. */
public record DeleteContent(Section deletes, Contents structure) implements Contents {
  private static final int MAX_KEYS = 1_000_000;

  /** The file with what it deletes, if it is a delete file. */
  static Optional<LoneFile> read(RowContent rows) {
    if (rows.file().holds(MetadataColumns.DELETE_FILE_PATH.fieldId())) {
      return Optional.of(positions(rows));
    }
    // Only this property tells an equality delete file from a data file with the same columns.
    return "equality".equals(rows.properties().get("delete-type"))
        ? Optional.of(keys(rows))
        : Optional.empty();
  }

  @Override
  public Description describe() {
    Description inner = structure.describe();
    return new Description(
        inner.facts(), Stream.concat(Stream.of(deletes), inner.sections().stream()).toList());
  }

  private static LoneFile positions(RowContent rows) {
    List<Integer> paths =
        rows.file().positions(column -> column.hasId(MetadataColumns.DELETE_FILE_PATH.fieldId()));
    List<Integer> positions =
        rows.file().positions(column -> column.hasId(MetadataColumns.DELETE_FILE_POS.fieldId()));
    Damage incomplete =
        Damage.corrupt(
            rows.file().stored().path(), "has a position delete that lacks its file_path or pos");
    Map<String, DeletionVector.Builder> byPath = new TreeMap<>();
    Optional<Damage> damage =
        rows.forEach(
            Stream.concat(paths.stream(), positions.stream()).toList(),
            Long.MAX_VALUE,
            row -> {
              if (!(row.size() == 2
                  && row.getFirst() instanceof String path
                  && row.getLast() instanceof Number position)) {
                throw incomplete.exception();
              }
              byPath
                  .computeIfAbsent(path, _ -> new DeletionVector.Builder())
                  .add(position.longValue());
            });
    var targets =
        byPath.entrySet().stream().map(e -> Map.entry(e.getKey(), e.getValue().build())).toList();
    Section section =
        Section.of("Deletes from", targets)
            .numbered("File")
            .column("Rows", target -> DescriptionCells.count(target.getValue().cardinality()))
            .column("Path", target -> DescriptionCells.path(target.getKey()))
            .details(target -> PuffinContent.positions(Optional.of(target.getValue())))
            .build();
    return lone(rows, FileKind.POSITION_DELETES, section, damage);
  }

  private static LoneFile keys(RowContent rows) {
    Predicate<FileColumn> isKey = keyColumns(rows);
    List<Integer> positions = rows.file().positions(isKey);
    List<FileColumn> columns = positions.stream().map(rows.file().columns()::get).toList();
    List<DescriptionCell> keys = new ArrayList<>();
    Optional<Damage> damage =
        rows.forEach(positions, MAX_KEYS, row -> keys.add(RowContent.cells(columns, row, isKey)));
    Section section = Section.of("Deleted keys", keys).column("Key", key -> key).build();
    return lone(rows, FileKind.EQUALITY_DELETES, section, damage);
  }

  /** Tells the key's columns, and the structs round them, from the rest of a whole row. */
  private static Predicate<FileColumn> keyColumns(RowContent rows) {
    List<String> ids = List.of(rows.properties().getOrDefault("delete-field-ids", "").split(", *"));
    Predicate<FileColumn> isNamed =
        column -> column.id().isPresent() && ids.contains(Integer.toString(column.id().getAsInt()));
    Set<FileColumn> key =
        rows.file().columns().stream()
            .flatMap(FileColumn::tree)
            .filter(column -> column.tree().anyMatch(isNamed))
            .collect(Collectors.toSet());
    return column -> key.isEmpty() || key.contains(column);
  }

  private static LoneFile lone(
      RowContent rows, FileKind kind, Section section, Optional<Damage> damage) {
    var contents = new DeleteContent(section, rows.structure().contents());
    return new LoneFile(rows.file().stored(), kind, contents, damage.stream().toList());
  }
}
