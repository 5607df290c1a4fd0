package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A manifest list that nothing refers to, written on top of the table as it is now. */
record LaterCommit(StoredFile list, Snapshot parent) {
  /** A neglected table has thousands of unreferenced lists, and each costs a read. */
  private static final int MAX_LISTS = 32;

  static Optional<LaterCommit> among(List<StoredFile> unreferenced, CheckContext table) {
    return unreferenced.stream()
        .filter(file -> FileNames.of(file.path()).matches("snap-.*\\.avro"))
        .sorted(Comparator.comparing(StoredFile::modified).reversed())
        .limit(MAX_LISTS)
        .flatMap(file -> read(file, table).stream())
        .findFirst();
  }

  private static Optional<LaterCommit> read(StoredFile file, CheckContext table) {
    table.progress().checkCancelled();
    return ManifestList.read(file)
        .decoded()
        .flatMap(list -> parentIfLater(list.header(), table.metadata()))
        .map(parent -> new LaterCommit(file, parent));
  }

  /**
   * The parent of a list's commit, if that commit is later than the table. A list with a retained
   * snapshot's id is only an earlier attempt of that commit.
   */
  private static Optional<Snapshot> parentIfLater(Map<String, String> header, TableMetadata table) {
    if (number(header, "snapshot-id").flatMap(table.snapshots()::byId).isPresent()) {
      return Optional.empty();
    }
    Optional<Snapshot> parent =
        number(header, "parent-snapshot-id").flatMap(table.snapshots()::byId);
    long sequenceNumber = number(header, "sequence-number").orElse(0L);
    boolean isLater =
        sequenceNumber > 0
            ? sequenceNumber > table.lastSequenceNumber().orElse(0)
            : table.currentSnapshot().equals(parent);
    return isLater ? parent : Optional.empty();
  }

  private static Optional<Long> number(Map<String, String> header, String key) {
    try {
      return Optional.ofNullable(header.get(key)).map(Long::valueOf);
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }
}
