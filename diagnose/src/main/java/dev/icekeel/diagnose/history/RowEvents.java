package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.history.Event.Kind;
import dev.icekeel.diagnose.index.FileEntries;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.SnapshotOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds what happened to each copy, and links those that a rewrite carried from file to file. */
final class RowEvents {
  private final HistoryIndex index;
  private final SnapshotOrder order;

  RowEvents(HistoryIndex index) {
    this.index = index;
    this.order = index.order();
  }

  void addTo(List<RowCopy> copies) {
    Map<FileEntries, List<Event>> ofFiles = new HashMap<>();
    for (RowCopy copy : copies) {
      copy.events.addAll(
          ofFiles.computeIfAbsent(copy.file, file -> FileHistory.eventsOf(index, file)));
      addDeletes(copy);
    }
    copies.stream()
        .collect(Collectors.groupingBy(RowCopy::values))
        .values()
        .forEach(alike -> alike.forEach(copy -> link(copy, alike)));
  }

  private void addDeletes(RowCopy copy) {
    for (int snapshot : copy.stored) {
      int parent = order.parentOf(snapshot);
      boolean wasDeleted = copy.isDeletedIn(parent);
      if (copy.isDeletedIn(snapshot) && !wasDeleted) {
        DeleteEvaluation delete =
            copy.evaluationIn(snapshot, DeleteEvaluation.Outcome.REMOVES).orElseThrow();
        Commit commit = copy.live.contains(parent) ? Commit.at(order, snapshot) : delete.commit();
        insert(copy, snapshot, new Event(Kind.DELETED, commit, Optional.of(delete.address())));
      } else if (copy.live.contains(snapshot)
          && wasDeleted
          && copy.file.timesListedIn(snapshot) <= copy.file.timesListedIn(parent)) {
        insert(copy, snapshot, new Event(Kind.RESTORED, Commit.at(order, snapshot)));
      }
    }
  }

  private void insert(RowCopy copy, int snapshot, Event event) {
    int place = 1;
    while (place < copy.events.size() && isUpTo(copy.events.get(place), snapshot)) {
      place++;
    }
    if (!copy.events.contains(event)) {
      copy.events.add(place, event);
    }
  }

  /**
   * Whether an event is no later than a snapshot. A removal by an expired commit comes after all
   * that the retained snapshots saw of the file.
   */
  private boolean isUpTo(Event event, int snapshot) {
    int at = order.positionOf(event.commit().snapshot());
    return at < 0 ? event.kind() != Kind.REMOVED : at <= snapshot;
  }

  /**
   * Links a copy to the one that it was carried from: one with the same values, in a file that the
   * same commit removed.
   */
  private void link(RowCopy copy, List<RowCopy> alike) {
    Commit commit = copy.addedIn();
    int at = order.positionOf(commit.snapshot());
    int parent = at < 0 ? -1 : order.parentOf(at);
    var removal = new Event(Kind.REMOVED, commit);
    List<RowCopy> removed =
        alike.stream()
            .filter(other -> other.stored.contains(parent) && other.events.contains(removal))
            .toList();
    Optional<RowCopy> carried =
        removed.stream().filter(other -> !other.isDeletedIn(parent)).findFirst();
    // A file that was listed twice leaves two copies behind.
    Optional<RowCopy> doubled =
        alike.stream()
            .filter(
                other ->
                    parent >= 0
                        && other.timesLiveIn(Optional.of(order.at(parent))) > 1
                        && !other.stored.contains(at))
            .findFirst();
    Optional<RowCopy> source =
        carried
            .or(() -> doubled)
            .or(() -> removed.stream().filter(_ -> commit.isCompaction()).findFirst());
    if (source.isPresent()) {
      RowCopy from = source.get();
      copy.source = from;
      copy.events.set(
          0,
          new Event(
              from.isDeletedIn(parent) ? Kind.REVIVED : Kind.CARRIED_IN,
              commit,
              Optional.of(from.file.address(order, parent))));
      from.events.replaceAll(
          event ->
              event.equals(removal)
                  ? new Event(Kind.CARRIED_OUT, commit, Optional.of(copy.file.address(order, at)))
                  : event);
    } else if (commit.isCompaction()) {
      copy.events.set(0, new Event(Kind.COMPACTED_FROM_UNKNOWN, commit));
    }
  }
}
