package dev.icekeel.viewers.changes;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.diagnose.diff.DefinitionChanges;
import dev.icekeel.diagnose.diff.DiffEnds;
import dev.icekeel.diagnose.diff.FileChanges;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import dev.icekeel.table.work.Progress;
import java.util.Optional;

/** All of a comparison that the metadata alone gives. */
record Comparison(
    String title,
    TableState from,
    TableState to,
    DefinitionChanges definitions,
    FileChanges files) {
  /** Takes what the user typed for the other end; nothing means the parent. */
  static Comparison of(LoadedTable loaded, String other, TableState to, Progress progress) {
    Optional<String> file = DiffEnds.metadataFile(loaded, other);
    if (file.isPresent()) {
      Table earlier = loaded.atGivenFile(file.get(), progress).table();
      DiffEnds.requireOwnFiles(loaded, earlier, to.table());
      TableState now = to.table().now();
      return new Comparison(
          "From that metadata file to the open one",
          earlier.now(),
          now,
          DefinitionChanges.ofMetadataFiles(earlier, to.table()),
          FileChanges.of(earlier.now(), now, progress));
    }
    TableState from =
        other.isEmpty()
            ? DiffEnds.parentOf(to)
            : to.table().at(AsOf.parse(other, to.table().metadata()));
    return new Comparison(
        "From " + DiffEnds.name(from) + " to " + DiffEnds.name(to),
        from,
        to,
        DefinitionChanges.ofSnapshots(loaded, from, to, progress),
        FileChanges.of(from, to, progress));
  }

  /** Whether the open table has a snapshot. One of another metadata file may be gone from it. */
  boolean canOpen(long snapshotId) {
    return to.table().metadata().snapshots().byId(snapshotId).isPresent();
  }
}
