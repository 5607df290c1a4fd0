package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestEntry;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** One live entry of a file, followed through the manifests that it was copied into. */
public final class KnownEntry {
  private record Copy(String manifest, int index, RoaringBitmap snapshots) {}

  private final ManifestEntry stored;
  private final List<Copy> copies = new ArrayList<>();
  private final RoaringBitmap snapshots = new RoaringBitmap();

  KnownEntry(ManifestEntry stored) {
    this.stored = stored;
  }

  /** As the newest of those manifests has it. */
  public ManifestEntry stored() {
    return stored;
  }

  public ContentFile file() {
    return stored.file();
  }

  public RoaringBitmap snapshots() {
    return snapshots;
  }

  /** Its node in the snapshot at a position or, if it is not there, in the first that has it. */
  public NodeAddress.OfFile address(SnapshotOrder order, int wanted) {
    int position = snapshots.contains(wanted) ? wanted : snapshots.first();
    Copy copy =
        copies.stream()
            .filter(each -> each.snapshots().contains(position))
            .findFirst()
            .orElseThrow();
    return new NodeAddress.OfFile(
        order.at(position).id(), copy.manifest(), copy.index(), stored.path());
  }

  /** Whether another manifest's entry is a copy of this one, and not a second entry beside it. */
  boolean isCopiedAs(ManifestEntry other, RoaringBitmap otherSnapshots) {
    return !RoaringBitmap.intersects(snapshots, otherSnapshots)
        && stored.sequenceNumber().equals(other.sequenceNumber())
        && stored.partition().equals(other.partition());
  }

  void add(ManifestEntry entry, RoaringBitmap listedIn) {
    copies.add(new Copy(entry.manifest().path(), entry.index(), listedIn));
    snapshots.or(listedIn);
  }
}
