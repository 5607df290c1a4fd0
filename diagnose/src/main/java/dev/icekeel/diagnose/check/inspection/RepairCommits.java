package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** The commits that repairs have made on the selected snapshot's line. */
public final class RepairCommits {
  /** The key in a snapshot's summary that, with {@link #ENGINE}, marks a repair's commit. */
  public static final String ENGINE_KEY = "engine-name";

  public static final String ENGINE = "icekeel";

  private final CheckContext table;
  private final List<Snapshot> commits;

  public RepairCommits(CheckContext table) {
    this.table = table;
    commits =
        table.snapshotOrder().selectedLine().stream()
            .filter(snapshot -> ENGINE.equals(snapshot.summary().get(ENGINE_KEY)))
            .toList();
  }

  /**
   * The repair that ended a fault: its parent has the fault, no snapshot but its ancestors does,
   * and no branch or tag is at one of those.
   */
  Optional<Snapshot> thatEnded(RoaringBitmap affected) {
    SnapshotOrder order = table.snapshotOrder();
    for (Snapshot commit : commits) {
      Optional<Snapshot> parent =
          order.parentOf(commit).filter(each -> affected.contains(order.positionOf(each)));
      if (parent.isPresent() && table.index().refsTo(affected).isEmpty()) {
        RoaringBitmap elsewhere = affected.clone();
        table
            .metadata()
            .snapshots()
            .ancestry(parent.get())
            .forEach(ancestor -> elsewhere.remove(order.positionOf(ancestor)));
        if (elsewhere.isEmpty()) {
          return Optional.of(commit);
        }
      }
    }
    return Optional.empty();
  }
}
