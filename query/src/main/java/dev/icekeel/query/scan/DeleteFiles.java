package dev.icekeel.query.scan;

import dev.icekeel.query.file.FileSet;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.scan.ApplyingDeletes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/** The position and equality delete files of a scan, opened once each. */
final class DeleteFiles {
  private final ListedFiles listed;
  private final StatementContext context;
  private final Map<ManifestEntry, FileSet.Member> members = new HashMap<>();
  private final List<ManifestEntry> unopened = new ArrayList<>();

  DeleteFiles(ListedFiles listed, StatementContext context) {
    this.listed = listed;
    this.context = context;
  }

  /**
   * Opens the files. One that cannot be read refuses the query, or is left out of a partial one.
   */
  void open(
      List<ManifestEntry> deletes, BiFunction<ManifestEntry, RowFile, FileSet.Member> adding) {
    listed
        .each(
            "Opening delete files",
            deletes,
            false,
            delete -> Map.entry(delete, adding.apply(delete, listed.open(delete.file()))))
        .forEach(
            reading -> {
              reading.damage().ifPresent(context::leaveOut);
              reading
                  .decoded()
                  .ifPresent(opened -> members.put(opened.getKey(), opened.getValue()));
            });
    deletes.stream().filter(delete -> !isOpen(delete)).forEach(unopened::add);
  }

  boolean isOpen(ManifestEntry delete) {
    return members.containsKey(delete);
  }

  /**
   * Whether all of a file's deletes were read; without that, none of its rows is known to be live.
   */
  boolean areAllOpenFor(ScanFile file) {
    return unopened.stream().noneMatch(file.task().deletes()::includes);
  }

  List<FileSet.Member> members(List<ManifestEntry> deletes) {
    return deletes.stream().map(delete -> Objects.requireNonNull(members.get(delete))).toList();
  }

  /** The files' delete files of a kind, not counting deletion vectors. */
  static List<ManifestEntry> of(List<ScanFile> files, FileContent kind) {
    return ApplyingDeletes.union(files.stream().map(file -> file.task().deletes())).stream()
        .filter(delete -> delete.content() == kind && !delete.file().isDeletionVector())
        .toList();
  }
}
