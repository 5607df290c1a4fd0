package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.roaringbitmap.RoaringBitmap;

/** Every entry of one data file, delete file or deletion vector, in full. */
public final class FileEntries {
  private final List<KnownEntry> live = new ArrayList<>();
  private final List<OptionalLong> removedBy = new ArrayList<>();

  FileEntries() {}

  void add(ManifestEntry entry, RoaringBitmap listedIn) {
    if (!entry.isLive()) {
      removedBy.add(entry.snapshotId().stream().mapToLong(Inheritable::value).findFirst());
      return;
    }
    for (KnownEntry known : live) {
      if (known.isCopiedAs(entry, listedIn)) {
        known.add(entry, listedIn);
        return;
      }
    }
    live.add(new KnownEntry(entry));
    live.getLast().add(entry, listedIn);
  }

  /** Newest first. Usually one, and none if the file is only ever marked as deleted. */
  public List<KnownEntry> live() {
    return Collections.unmodifiableList(live);
  }

  /** The snapshot id of each entry that marks the file as deleted. */
  public List<OptionalLong> removedBy() {
    return Collections.unmodifiableList(removedBy);
  }

  /** Its newest live entry. */
  public ManifestEntry entry() {
    return live.getFirst().stored();
  }

  public RoaringBitmap snapshots() {
    return RoaringBitmap.or(live.stream().map(KnownEntry::snapshots).iterator());
  }

  public int timesListedIn(int position) {
    int times = 0;
    for (KnownEntry entry : live) {
      times += entry.snapshots().contains(position) ? 1 : 0;
    }
    return times;
  }

  /** Its node in the snapshot at a position or, if it is not there, in the first that has it. */
  public NodeAddress.OfFile address(SnapshotOrder order, int position) {
    return live.stream()
        .filter(entry -> entry.snapshots().contains(position))
        .findFirst()
        .orElse(live.getLast())
        .address(order, position);
  }
}
