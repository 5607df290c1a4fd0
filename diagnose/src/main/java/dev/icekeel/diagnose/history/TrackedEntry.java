package dev.icekeel.diagnose.history;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * One live entry of a file, followed through the manifests that it is copied into. Snapshots are
 * numbered by their place in the table's history.
 */
final class TrackedEntry {
  private record Place(String manifest, int index, BitSet snapshots) {}

  final ManifestEntry entry;
  final BitSet snapshots = new BitSet();
  private final List<Place> places = new ArrayList<>();

  TrackedEntry(ManifestEntry entry) {
    this.entry = entry;
  }

  /** Whether another manifest's entry is this one again, and not a second entry beside it. */
  boolean continuesIn(ManifestEntry other, BitSet holders) {
    return !snapshots.intersects(holders)
        && entry
            .dataSequenceNumber()
            .map(Inheritable::value)
            .equals(other.dataSequenceNumber().map(Inheritable::value))
        && entry.file().partition().equals(other.file().partition());
  }

  void add(ManifestEntry other, BitSet holders) {
    snapshots.or(holders);
    places.add(new Place(other.manifest().path(), other.index(), holders));
  }

  /** Its node in that snapshot or, if it is not there, in the first that lists it. */
  NodeAddress.OfFile address(Snapshots all, int wanted) {
    int snapshot = wanted >= 0 && snapshots.get(wanted) ? wanted : snapshots.nextSetBit(0);
    Place place =
        places.stream().filter(each -> each.snapshots().get(snapshot)).findFirst().orElseThrow();
    return new NodeAddress.OfFile(
        all.inOrder().get(snapshot).id(), place.manifest(), place.index(), entry.file().path());
  }
}
