package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.inventory.KnownFile;
import dev.icekeel.diagnose.check.inventory.Lineage;
import org.roaringbitmap.RoaringBitmap;

/** Tells a file that a commit carried into a new manifest from one that was added anew. */
final class Succession {
  private Succession() {}

  static boolean isCarriedOver(Lineage lineage, KnownFile earlier, KnownFile later) {
    int commit = later.snapshots().first();
    return !RoaringBitmap.intersects(earlier.snapshots(), later.snapshots())
        && earlier.removedIn().isEmpty()
        && lineage
            .parentOf(lineage.at(commit))
            .filter(parent -> earlier.manifest().snapshots().contains(lineage.positionOf(parent)))
            .isPresent();
  }
}
