package dev.icekeel.diagnose.check;

import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * How far back the selected snapshot's line is sound, at the depth that was checked.
 *
 * @param lost the commits that a rollback to the last readable snapshot would undo, newest first
 * @param damaged the snapshots, on any line, that cannot be read or can give wrong answers
 */
public record Recovery(
    Optional<Snapshot> lastReadable,
    List<Snapshot> lost,
    List<Snapshot> damaged,
    Snapshots snapshots,
    boolean isUnsure) {
  static Recovery of(CheckContext table) {
    SnapshotOrder order = table.snapshotOrder();
    RoaringBitmap damaged = table.collector().damaged();
    RoaringBitmap unsound = RoaringBitmap.or(damaged, table.collector().unchecked());
    List<Snapshot> line = order.selectedLine();
    List<Snapshot> unreadable =
        line.stream().takeWhile(snapshot -> unsound.contains(order.positionOf(snapshot))).toList();
    return new Recovery(
        line.stream().skip(unreadable.size()).findFirst(),
        withLaterCommits(unreadable, table),
        damaged.stream().mapToObj(order::at).toList(),
        table.metadata().snapshots(),
        !unreadable.isEmpty() && !damaged.contains(order.positionOf(unreadable.getFirst())));
  }

  /** Adds the commits after the selected snapshot, since a rollback starts from the current one. */
  private static List<Snapshot> withLaterCommits(List<Snapshot> unreadable, CheckContext table) {
    List<Snapshot> main =
        table
            .metadata()
            .currentSnapshot()
            .map(table.metadata().snapshots()::ancestry)
            .orElse(List.of());
    int selected = unreadable.isEmpty() ? -1 : main.indexOf(unreadable.getFirst());
    return Stream.concat(main.stream().limit(Math.max(0, selected)), unreadable.stream()).toList();
  }

  /** The rows that the lost commits added, by their summaries. A compaction adds none. */
  public long addedRows() {
    return changing().mapToLong(snapshot -> snapshot.counter("added-records").orElse(0)).sum();
  }

  /**
   * The rows that the lost commits deleted, by their summaries; an equality delete counts as one.
   */
  public long deletedRows() {
    return changing().mapToLong(Recovery::deletedBy).sum();
  }

  private static long deletedBy(Snapshot snapshot) {
    long positions =
        snapshot.counter("added-position-deletes").orElse(0)
            - snapshot.counter("removed-position-deletes").orElse(0);
    return snapshot.counter("deleted-records").orElse(0)
        + snapshot.counter("added-equality-deletes").orElse(0)
        + Math.max(0, positions);
  }

  /** Empty while the selected snapshot is itself readable, or there is none. */
  public Optional<String> sentence() {
    if (lost.isEmpty()) {
      return Optional.empty();
    }
    if (isUnsure) {
      return Optional.of(
          "It is not known whether the selected snapshot can be read: some of its files could not be checked.");
    }
    if (lastReadable.isEmpty()) {
      return Optional.of(
          "No retained snapshot on this line is fully readable, so a rollback cannot help.");
    }
    Snapshot last = lastReadable.get();
    return Optional.of(
        "The last fully readable snapshot is %s (%s), of %s. A rollback to it loses %s, which added %s and deleted %s."
            .formatted(
                snapshots.label(last),
                last.id(),
                Quantities.instant(last.committedAt()),
                Quantities.count(lost.size(), "commit"),
                Quantities.count(addedRows(), "row"),
                Quantities.count(deletedRows())));
  }

  private Stream<Snapshot> changing() {
    return lost.stream().filter(snapshot -> !snapshot.operation().equals(Optional.of("replace")));
  }
}
