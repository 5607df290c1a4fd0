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
  /** A neglected table has thousands of stray lists, and each costs a read. */
  private static final int MAX_LISTS = 32;

  static Optional<LaterCommit> among(List<StoredFile> strays, CheckContext table) {
    return strays.stream()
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

  /** An earlier attempt of a commit that then succeeded has that commit's snapshot id. */
  private static Optional<Snapshot> parentIfLater(Map<String, String> header, TableMetadata table) {
    if (number(header, "snapshot-id").flatMap(table.snapshots()::byId).isPresent()) {
      return Optional.empty();
    }
    return number(header, "parent-snapshot-id")
        .flatMap(table.snapshots()::byId)
        .filter(
            parent ->
                number(header, "sequence-number")
                    .filter(sequence -> sequence > 0)
                    .map(sequence -> sequence > table.lastSequenceNumber().orElse(0))
                    .orElseGet(() -> table.currentSnapshot().equals(Optional.of(parent))));
  }

  private static Optional<Long> number(Map<String, String> header, String key) {
    try {
      return Optional.ofNullable(header.get(key)).map(Long::valueOf);
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }
}
