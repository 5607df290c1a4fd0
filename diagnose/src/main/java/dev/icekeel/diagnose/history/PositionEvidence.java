package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.index.FileEntries;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.scan.DeleteBounds;
import dev.icekeel.query.scan.PositionDeleteRows;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Which position deletes name the copies, in the right spelling of their path or in another. */
final class PositionEvidence {
  private record Mention(FileIdentity delete, RowPosition byName) {}

  private final Map<Mention, Set<String>> spellings = new HashMap<>();
  private final Set<String> dataFiles = new HashSet<>();

  PositionEvidence(SqlReader reader, List<RowCopy> copies, List<FileEntries> deletes) {
    Set<String> names =
        copies.stream().map(copy -> FileNames.of(copy.path())).collect(Collectors.toSet());
    List<ManifestEntry> positionDeletes =
        deletes.stream()
            .map(FileEntries::entry)
            .filter(entry -> entry.content() == FileContent.POSITION_DELETES)
            .toList();
    List<ManifestEntry> byBounds =
        positionDeletes.stream().filter(entry -> entry.file().hasTargetByBounds()).toList();
    boolean believesBounds =
        !DeleteBounds.areWorthReading(reader.state().table(), byBounds, reader.options().prune());
    List<ManifestEntry> candidates =
        positionDeletes.stream()
            .filter(
                entry ->
                    entry.target().map(FileNames::of).map(names::contains).orElse(true)
                        || (!believesBounds && entry.file().hasTargetByBounds()))
            .toList();
    if (candidates.isEmpty()) {
      return;
    }
    var rows = new PositionDeleteRows(reader.state(), _ -> candidates.stream());
    String sql =
        "SELECT DISTINCT file_path, pos, delete_file_path, "
            + (rows.columns().field("content_offset") == null ? "NULL" : "content_offset")
            + " FROM deletes WHERE pos IN ("
            + copies.stream()
                .map(copy -> Long.toString(copy.position()))
                .distinct()
                .collect(Collectors.joining(", "))
            + ") AND parse_filename(file_path, 'both_slash') IN ("
            + names.stream().map(Sql::text).collect(Collectors.joining(", "))
            + ")";
    Set<String> vectors =
        candidates.stream()
            .map(ManifestEntry::file)
            .filter(ContentFile::isDeletionVector)
            .map(ContentFile::path)
            .collect(Collectors.toSet());
    for (Row row : reader.read(sql, Map.of("deletes", rows)).rows()) {
      String path = row.get(2).text();
      var delete =
          vectors.contains(path) && !row.get(3).isNull()
              ? FileIdentity.ofVector(path, Long.parseLong(row.get(3).text()))
              : FileIdentity.ofPath(path);
      spellings
          .computeIfAbsent(new Mention(delete, RowPosition.of(row).byName()), _ -> new TreeSet<>())
          .add(RowPosition.of(row).path());
    }
    copies.forEach(copy -> dataFiles.add(copy.path()));
    findNamesakes(reader.index());
  }

  /**
   * Finds the data files at the other paths that deletes name. Such a path is no misspelling: the
   * table has a file of the same name in another folder.
   */
  private void findNamesakes(HistoryIndex index) {
    Set<String> unknown =
        spellings.values().stream()
            .flatMap(Set::stream)
            .filter(path -> !dataFiles.contains(path))
            .collect(Collectors.toSet());
    if (!unknown.isEmpty()) {
      for (FileEntries file :
          index.entries(
              ManifestFile.Content.DATA, _ -> true, data -> unknown.contains(data.path()))) {
        file.live().forEach(entry -> dataFiles.add(entry.file().path()));
      }
    }
  }

  /** The path by which a delete names a copy, if it does. */
  Optional<String> pathFor(ContentFile delete, RowCopy copy) {
    Set<String> paths =
        spellings.getOrDefault(
            new Mention(FileIdentity.of(delete), copy.rowPosition().byName()), Set.of());
    return paths.contains(copy.path())
        ? Optional.of(copy.path())
        : paths.stream().filter(path -> !dataFiles.contains(path)).findFirst();
  }
}
