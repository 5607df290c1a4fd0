package dev.icekeel.viewers.timeline;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.viewers.theme.OperationStyle;
import dev.icekeel.viewers.theme.Tone;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A place where the slider can rest: a snapshot, or Now.
 *
 * @param weight the size of the change, from 0 to 1
 * @param lane 0 on the main line, and counting down from it for branches
 * @param parent the index of the parent's stop, or -1
 */
record Stop(
    Optional<Snapshot> snapshot,
    Instant time,
    OperationStyle operation,
    double weight,
    int lane,
    int parent,
    Status status,
    List<Badge> badges) {
  /** How a stop relates to the table as it is now. */
  enum Status {
    MAIN,
    BRANCH,
    /** Once current, and left behind when the table went back to an ancestor of it. */
    ROLLED_BACK,
    /** On no branch, and not known to have been current: staged, or kept by a tag. */
    DETACHED
  }

  /** A chip beneath a stop. */
  record Badge(String text, Tone tone) {}

  boolean isNow() {
    return snapshot.isEmpty();
  }

  AsOf asOf() {
    return snapshot.<AsOf>map(each -> new AsOf.SnapshotId(each.id())).orElse(AsOf.NOW);
  }

  boolean isDimmed() {
    return status == Status.ROLLED_BACK || status == Status.DETACHED;
  }
}
