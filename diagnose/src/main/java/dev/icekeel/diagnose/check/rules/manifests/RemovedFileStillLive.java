package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.SnapshotOrder;
import org.roaringbitmap.RoaringBitmap;

final class RemovedFileStillLive extends Check implements CheckStage.OnInventory {
  RemovedFileStillLive() {
    super(Rule.REMOVED_FILE_STILL_LIVE);
  }

  @Override
  public void inventory(CheckContext table, HistoryIndex inventory) {
    SnapshotOrder order = table.lineage();
    RoaringBitmap line =
        RoaringBitmap.bitmapOf(order.selectedLine().stream().mapToInt(order::positionOf).toArray());
    inventory
        .selectedYetRemoved()
        .forEach(
            file ->
                file.removedIn().stream()
                    .filter(line::contains)
                    .forEach(
                        removal -> {
                          RoaringBitmap listing = file.manifest().snapshots();
                          boolean neverLeft =
                              listing.first() < removal && listing.contains(removal);
                          table
                              .fault(this, file)
                              .in(file.snapshots().selectRange(removal, Integer.MAX_VALUE))
                              .says(
                                  "Snapshot {} marked the {} as deleted, but {}.",
                                  order.at(removal).id(),
                                  file.kind(),
                                  neverLeft
                                      ? "kept the manifest in which it is live, so it is still read"
                                      : "it was added again, so expiring that snapshot can delete a live file")
                              .repair(
                                  repairs ->
                                      (neverLeft ? repairs.rollBack() : repairs.rewriteData())
                                          .after("Suspend the expiry of snapshots."))
                              .errorIf(neverLeft && file.isData());
                        }));
  }
}
