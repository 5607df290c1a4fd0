package dev.icekeel.viewers.timeline;

import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotLogEntry;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Sorts snapshots, by their index in commit order, into the main line and lanes beside it. */
final class Lanes {
  /** More lines of history than this share the last lane. */
  private static final int MOST = 3;

  private final List<Snapshot> all;
  private final int[] parents;
  private final int[] lanes;
  private final int[] behindMain;
  private final Stop.Status[] statuses;
  private final Map<Integer, String> branches = new HashMap<>();

  Lanes(TableMetadata metadata) {
    Snapshots snapshots = metadata.snapshots();
    all = snapshots.inOrder();
    parents =
        all.stream()
            .mapToInt(each -> snapshots.parentOf(each).map(snapshots::indexOf).orElse(-1))
            .toArray();
    lanes = new int[all.size()];
    behindMain = new int[all.size()];
    statuses = new Stop.Status[all.size()];
    Arrays.fill(behindMain, -1);

    List<Snapshot> main = metadata.currentSnapshot().map(snapshots::ancestry).orElse(List.of());
    for (int behind = 0; behind < main.size(); behind++) {
      int index = snapshots.indexOf(main.get(behind));
      statuses[index] = Stop.Status.MAIN;
      behindMain[index] = behind;
    }
    for (SnapshotRef ref : metadata.refs().values()) {
      int tip =
          ref.isBranch() ? snapshots.byId(ref.snapshotId()).map(snapshots::indexOf).orElse(-1) : -1;
      for (int i = tip; i >= 0 && statuses[i] == null; i = parents[i]) {
        statuses[i] = Stop.Status.BRANCH;
        branches.put(i, ref.name());
      }
    }
    int mainStart = main.isEmpty() ? 0 : snapshots.indexOf(main.getLast());
    classifyTheRest(metadata, mainStart, !main.isEmpty() && main.getLast().parentId().isPresent());
    pack(mainStart);
  }

  int parent(int index) {
    return parents[index];
  }

  int lane(int index) {
    return lanes[index];
  }

  int count() {
    return Arrays.stream(lanes).max().orElse(0);
  }

  Stop.Status status(int index) {
    return statuses[index];
  }

  /** Where a snapshot stands, as in "6 commits behind main". */
  String describe(int index) {
    return switch (statuses[index]) {
      case BRANCH -> "on the branch " + branches.get(index);
      case ROLLED_BACK -> "rolled back";
      case DETACHED -> "on no branch";
      case MAIN ->
          switch (behindMain[index]) {
            case -1 -> "older than snapshots that have expired";
            case 0 -> "the current snapshot";
            default -> Quantities.count(behindMain[index], "commit") + " behind main";
          };
    };
  }

  /** Where expiry has cut main's ancestry, what lies before the cut cannot be called abandoned. */
  private void classifyTheRest(TableMetadata metadata, int mainStart, boolean isCut) {
    Set<Long> onceCurrent =
        metadata.snapshotLog().stream()
            .map(SnapshotLogEntry::snapshotId)
            .collect(Collectors.toSet());
    for (int i = 0; i < all.size(); i++) {
      if (statuses[i] != null) {
        continue;
      }
      if (i < mainStart) {
        statuses[i] = isCut ? Stop.Status.MAIN : Stop.Status.DETACHED;
      } else {
        boolean wasUndone =
            onceCurrent.contains(all.get(i).id()) && metadata.currentSnapshot().isPresent();
        statuses[i] = wasUndone ? Stop.Status.ROLLED_BACK : Stop.Status.DETACHED;
      }
    }
  }

  /** From the newest tip back, each line takes the first lane that is free for its whole length. */
  private void pack(int mainStart) {
    int[] takenFrom = new int[MOST + 1];
    Arrays.fill(takenFrom, Integer.MAX_VALUE);
    IntPredicate needsLane =
        i ->
            i >= 0
                && lanes[i] == 0
                && statuses[i] != Stop.Status.MAIN
                && (i >= mainStart || statuses[i] == Stop.Status.BRANCH);
    for (int tip = all.size() - 1; tip >= 0; tip--) {
      int lane = 1;
      while (lane < MOST && takenFrom[lane] <= tip) {
        lane++;
      }
      for (int i = tip; needsLane.test(i); i = parents[i]) {
        lanes[i] = lane;
        takenFrom[lane] = Math.min(takenFrom[lane], parents[i] < 0 ? i : parents[i] + 1);
      }
    }
  }
}
