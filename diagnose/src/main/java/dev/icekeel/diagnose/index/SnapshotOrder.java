package dev.icekeel.diagnose.index;

import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.Snapshots;
import java.util.List;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** The retained snapshots by their position in commit order, and which of them is selected. */
public final class SnapshotOrder {
  private final Snapshots snapshots;
  private final Optional<Snapshot> selected;
  private final int selectedPosition;

  public SnapshotOrder(Snapshots snapshots, Optional<Snapshot> selected) {
    this.snapshots = snapshots;
    this.selected = selected;
    this.selectedPosition = selected.map(snapshots::indexOf).orElse(-1);
  }

  public List<Snapshot> all() {
    return snapshots.inOrder();
  }

  public Snapshot at(int position) {
    return all().get(position);
  }

  public int positionOf(Snapshot snapshot) {
    return snapshots.indexOf(snapshot);
  }

  /** -1 for a snapshot that is not retained. */
  public int positionOf(long snapshotId) {
    return snapshots.byId(snapshotId).map(snapshots::indexOf).orElse(-1);
  }

  public Optional<Snapshot> parentOf(Snapshot snapshot) {
    return snapshots.parentOf(snapshot);
  }

  public Optional<Snapshot> selected() {
    return selected;
  }

  /** The selected snapshot and its ancestors, newest first. */
  public List<Snapshot> selectedLine() {
    return selected.map(snapshots::ancestry).orElse(List.of());
  }

  public boolean hasSelected(RoaringBitmap set) {
    return selectedPosition >= 0 && set.contains(selectedPosition);
  }

  /** The member of a set in which to show something: the selected one, or else the newest. */
  public Snapshot representing(RoaringBitmap set) {
    return at(hasSelected(set) ? selectedPosition : set.last());
  }

  public RoaringBitmap only(Snapshot snapshot) {
    return RoaringBitmap.bitmapOf(positionOf(snapshot));
  }
}
