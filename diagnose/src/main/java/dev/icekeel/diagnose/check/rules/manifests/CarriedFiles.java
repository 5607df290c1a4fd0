package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.SnapshotOrder;
import org.roaringbitmap.RoaringBitmap;

/** Tells a file that a commit carried into a new manifest from one that was added anew. */
final class CarriedFiles {
  private CarriedFiles() {}

  static boolean isCarriedOver(SnapshotOrder order, KnownFile earlier, KnownFile later) {
    int commit = later.snapshots().first();
    return !RoaringBitmap.intersects(earlier.snapshots(), later.snapshots())
        && earlier.removedIn().isEmpty()
        && order
            .parentOf(order.at(commit))
            .filter(parent -> earlier.manifest().snapshots().contains(order.positionOf(parent)))
            .isPresent();
  }
}
