package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

final class LostFiles extends Check implements CheckStage.OnInventory {
  LostFiles() {
    super(Rule.LOST_FILES);
  }

  @Override
  public void inventory(CheckContext table, HistoryIndex inventory) {
    SnapshotOrder order = table.lineage();
    long[] live = inventory.sums(tally -> tally.liveFiles(FileContent.DATA));
    for (Snapshot child : order.all()) {
      order
          .parentOf(child)
          .filter(
              parent ->
                  child.operation().equals(Optional.of("append"))
                      && inventory.isComplete(child)
                      && order.positionOf(parent) < order.positionOf(child)
                      && live[order.positionOf(child)]
                          < live[order.positionOf(parent)]
                              + child.counter("added-data-files").orElse(0))
          .ifPresent(
              parent ->
                  name(table, order.positionOf(parent), child, live[order.positionOf(child)]));
    }
  }

  /** The counts only raise the suspicion, so that sound commits cost no pass over the files. */
  private void name(CheckContext table, int parent, Snapshot child, long kept) {
    int position = table.lineage().positionOf(child);
    boolean lacksManifest =
        table.inventory().manifests().stream()
            .anyMatch(
                manifest ->
                    manifest.snapshots().contains(parent)
                        && !manifest.snapshots().contains(position));
    List<KnownFile> lost =
        !lacksManifest
            ? List.of()
            : table.inventory().files().stream()
                .filter(
                    file ->
                        file.isData()
                            && file.snapshots().contains(parent)
                            && !file.snapshots().contains(position))
                .toList();
    if (!lost.isEmpty()) {
      table
          .fault(this, table.listOf(child))
          .affecting(
              OptionalLong.of(lost.stream().mapToLong(KnownFile::recordCount).sum()),
              lost.stream().flatMap(file -> file.partitions().stream()).distinct().toList())
          .says(
              "Snapshot {} is an append, yet it lacks {} that its parent has, such as {}.",
              child.id(),
              Quantities.count(lost.size(), "data file"),
              lost.getFirst().name())
          .unless(Rule.WRONG_SNAPSHOT_ID)
          // A writer whose totals agree with the loss may only have mislabelled an overwrite.
          .errorIf(child.counter("total-data-files").orElse(0) > kept);
    }
  }
}
