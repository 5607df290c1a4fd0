package dev.icekeel.diagnose.index;

import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.Snapshots;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.roaringbitmap.RoaringBitmap;

/**
 * The retained snapshots by their position in commit order, and which of them is selected. A set of
 * snapshots is a bitmap of these positions.
 */
public final class SnapshotOrder {
  private final Snapshots snapshots;
  private final Optional<Snapshot> selected;
  private final int selectedPosition;
  private final int[] parents;
  private final RoaringBitmap selectedLine = new RoaringBitmap();

  public SnapshotOrder(Snapshots snapshots, Optional<Snapshot> selected) {
    this.snapshots = snapshots;
    this.selected = selected;
    this.selectedPosition = positionOf(selected);
    this.parents = all().stream().map(snapshots::parentOf).mapToInt(this::positionOf).toArray();
    selectedLine().forEach(snapshot -> selectedLine.add(positionOf(snapshot)));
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
    return positionOf(snapshots.byId(snapshotId));
  }

  /** -1 for no snapshot. */
  public int positionOf(Optional<Snapshot> snapshot) {
    return snapshot.map(snapshots::indexOf).orElse(-1);
  }

  /**
   * -1 for the first snapshot, and where the parent has expired or, as in a cycle, is not older.
   */
  public int parentOf(int position) {
    return parents[position] < position ? parents[position] : -1;
  }

  /** Whether a snapshot names a parent that is no longer retained. */
  public boolean hasExpiredParent(Snapshot snapshot) {
    return snapshot.parentId().isPresent() && parentOf(snapshot).isEmpty();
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

  /**
   * Whether a snapshot is known to be neither the selected one nor an ancestor of it. That is not
   * known of those before a gap that expiry has left.
   */
  public boolean isOffSelectedLine(Snapshot snapshot) {
    int position = positionOf(snapshot);
    return !selectedLine.contains(position) && position > selectedLine.nextValue(0);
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

  /** The members of a set, oldest first. */
  public List<Snapshot> snapshotsIn(RoaringBitmap set) {
    return set.stream().mapToObj(this::at).toList();
  }

  /** As in "#14". */
  public String label(Snapshot snapshot) {
    return snapshots.label(snapshot);
  }

  /** As in "#1–#3, #7", or "none". */
  public String label(RoaringBitmap set) {
    var runs = new StringJoiner(", ").setEmptyValue("none");
    int first = (int) set.nextValue(0);
    while (first >= 0) {
      int last = first;
      while (set.contains(last + 1)) {
        last++;
      }
      runs.add(label(at(first)) + (last > first ? "–" + label(at(last)) : ""));
      first = (int) set.nextValue(last + 1);
    }
    return runs.toString();
  }
}
