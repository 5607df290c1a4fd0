package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.storage.Expiry;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.TableMetadata;
import java.time.Instant;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * The snapshots that no expiry may name.
 *
 * @param byRefs the heads of branches and tags, and what their retention settings keep
 * @param forData the others that data depends on, which an engine's expiry by age would not spare
 */
public record NeededSnapshots(RoaringBitmap byRefs, RoaringBitmap forData) {
  /** Needs the manifests to have been read. */
  public static NeededSnapshots of(CheckContext table) {
    SnapshotOrder order = table.snapshotOrder();
    TableMetadata metadata = table.metadata();
    RoaringBitmap unsound =
        RoaringBitmap.or(table.collector().damaged(), table.collector().unchecked());
    var heads = new RoaringBitmap();
    var onLines = new RoaringBitmap();
    var forData = new RoaringBitmap();
    metadata.currentSnapshot().ifPresent(current -> heads.add(order.positionOf(current)));
    for (SnapshotRef ref : metadata.refs().values()) {
      int head = order.positionOf(ref.snapshotId());
      if (head >= 0) {
        heads.add(head);
        if (ref.isBranch()) {
          forData.or(wayBack(order, head, unsound::contains));
        }
      }
    }
    heads.forEach((int head) -> onLines.or(wayBack(order, head, _ -> true)));
    RoaringBitmap repairs = repairs(table);
    forData.or(holdingDroppedFiles(table, heads, onLines, repairs));
    forData.or(hidingDroppedFiles(table, onLines, repairs));
    // Engines compare paths as text, so they would delete a file with the last snapshot that has
    // one spelling of it.
    for (TwoSpellings pair : table.twoSpellings()) {
      forData.or(pair.earlier().snapshots());
      forData.or(pair.later().snapshots());
    }
    forData.andNot(heads);
    RoaringBitmap byRefs =
        RoaringBitmap.or(heads, Expiry.retained(metadata, Instant.MAX, table.options().now()));
    return new NeededSnapshots(byRefs, forData);
  }

  /** A snapshot and its ancestors, up to and with the first that fails the test. */
  private static RoaringBitmap wayBack(SnapshotOrder order, int start, IntPredicate goesOn) {
    var way = new RoaringBitmap();
    int position = start;
    while (position >= 0) {
      way.add(position);
      position = goesOn.test(position) ? order.parentOf(position) : -1;
    }
    return way;
  }

  /**
   * The commits whose dropped files nobody meant to lose: each delete or overwrite that ended a
   * fault, and each append, which should drop none. A compaction keeps the rows.
   */
  private static RoaringBitmap repairs(CheckContext table) {
    SnapshotOrder order = table.snapshotOrder();
    Set<RoaringBitmap> faults = table.collector().faults();
    var repairs = new RoaringBitmap();
    for (Snapshot commit : order.all()) {
      int position = order.positionOf(commit);
      int parent = order.parentOf(position);
      if (parent >= 0
          && !is(commit, "replace")
          && (is(commit, "append")
              || faults.stream()
                  .anyMatch(fault -> fault.contains(parent) && !fault.contains(position)))) {
        repairs.add(position);
      }
    }
    return repairs;
  }

  /**
   * The snapshots with data files that still exist, and that a rollback or a repair took from every
   * ref.
   */
  private static RoaringBitmap holdingDroppedFiles(
      CheckContext table, RoaringBitmap heads, RoaringBitmap onLines, RoaringBitmap repairs) {
    var holding = new RoaringBitmap();
    IdentityHashMap<RoaringBitmap, Boolean> isDropped = new IdentityHashMap<>();
    for (KnownFile file : table.index().files()) {
      if (file.isData()
          && !RoaringBitmap.intersects(file.snapshots(), heads)
          && isDropped.computeIfAbsent(
              file.snapshots(),
              holders -> wasDropped(table.snapshotOrder(), holders, onLines, repairs))
          && !table.collector().hasError(Rule.MISSING_FILE, file.path())) {
        holding.or(file.snapshots());
      }
    }
    return holding;
  }

  private static boolean wasDropped(
      SnapshotOrder order, RoaringBitmap holders, RoaringBitmap onLines, RoaringBitmap repairs) {
    if (RoaringBitmap.intersects(holders, onLines)) {
      return RoaringBitmap.andNot(repairs, holders).stream()
          .anyMatch(commit -> holders.contains(order.parentOf(commit)));
    }
    // A compaction that was itself rolled back only copied rows that its parent has.
    int first = holders.first();
    return !is(order.at(first), "replace") || !onLines.contains(order.parentOf(first));
  }

  /**
   * The snapshots whose unreadable manifests may list such files. Once they expire, nothing shows
   * that the files are not orphans.
   */
  private static RoaringBitmap hidingDroppedFiles(
      CheckContext table, RoaringBitmap onLines, RoaringBitmap repairs) {
    SnapshotOrder order = table.snapshotOrder();
    HistoryIndex index = table.index();
    var incomplete = new RoaringBitmap();
    IntStream.range(0, order.all().size())
        .filter(position -> !index.isComplete(position))
        .forEach(incomplete::add);
    RoaringBitmap hiding = RoaringBitmap.andNot(incomplete, onLines);
    if (incomplete.isEmpty()) {
      return hiding;
    }
    long[] rows = index.sums(manifest -> manifest.liveRows(FileContent.DATA));
    for (int commit : RoaringBitmap.andNot(repairs, incomplete)) {
      int parent = order.parentOf(commit);
      OptionalLong before = order.at(parent).counter("total-records");
      long added = order.at(commit).counter("added-records").orElse(0);
      boolean keptEveryRow = before.isPresent() && rows[commit] >= before.getAsLong() + added;
      if (incomplete.contains(parent) && !keptEveryRow) {
        hiding.or(RoaringBitmap.and(incomplete, wayBack(order, parent, incomplete::contains)));
      }
    }
    return hiding;
  }

  private static boolean is(Snapshot snapshot, String operation) {
    return snapshot.operation().equals(Optional.of(operation));
  }
}
