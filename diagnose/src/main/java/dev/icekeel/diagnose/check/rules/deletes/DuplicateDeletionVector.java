package dev.icekeel.diagnose.check.rules.deletes;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

final class DuplicateDeletionVector extends Check implements CheckStage.OnIndex {
  DuplicateDeletionVector() {
    super(Rule.DUPLICATE_DELETION_VECTOR);
  }

  @Override
  public void indexed(CheckContext table, HistoryIndex index) {
    index.deletes().stream()
        .filter(KnownFile::isDeletionVector)
        .flatMap(vector -> vector.target().stream())
        .distinct()
        // Two vectors for a file that is gone are never looked up.
        .flatMap(target -> index.find(target).stream())
        .forEach(data -> check(table, data, index.vectorsOf(data.path())));
  }

  private void check(CheckContext table, KnownFile data, List<KnownFile> vectors) {
    var covered = new RoaringBitmap();
    for (KnownFile vector : vectors) {
      RoaringBitmap doubled = RoaringBitmap.and(covered, vector.snapshots());
      doubled.and(data.snapshots());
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
                data.name(),
                first.name())
            .error();
      }
      covered.or(vector.snapshots());
    }
  }
}
