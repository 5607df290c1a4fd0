package dev.icekeel.diagnose.check.rules.deletes;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.io.FileNames;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

final class DuplicateDeletionVector extends Check implements CheckStage.OnInventory {
  DuplicateDeletionVector() {
    super(Rule.DUPLICATE_DELETION_VECTOR);
  }

  @Override
  public void inventory(CheckContext table, HistoryIndex inventory) {
    inventory.deletes().stream()
        .filter(KnownFile::isDeletionVector)
        .flatMap(vector -> vector.target().stream())
        .distinct()
        .forEach(
            target -> {
              List<KnownFile> vectors = inventory.vectorsOf(target);
              var covered = new RoaringBitmap();
              for (KnownFile vector : vectors) {
                RoaringBitmap doubled = RoaringBitmap.and(covered, vector.snapshots());
                // Two vectors for a file that is gone are never looked up.
                doubled.and(
                    inventory.find(target).map(KnownFile::snapshots).orElseGet(RoaringBitmap::new));
                if (!doubled.isEmpty()) {
                  KnownFile first =
                      vectors.stream()
                          .filter(other -> other.snapshots().contains(doubled.first()))
                          .findFirst()
                          .orElseThrow();
                  table
                      .finding(this, vector)
                      .in(doubled)
                      .says(
                          "This deletion vector is for {}, which already has one in {}. Iceberg Java refuses to plan a scan.",
                          FileNames.of(target),
                          first.name())
                      .repair(
                          repairs ->
                              repairs.rollBack().after("Replace the two by their union, or:"))
                      .error();
                }
                covered.or(vector.snapshots());
              }
            });
  }
}
