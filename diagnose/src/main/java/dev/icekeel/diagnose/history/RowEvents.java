package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.history.Event.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Tells what happened to each copy, and links those that a rewrite carried from file to file. */
final class RowEvents {
  private final Ledger ledger;

  RowEvents(Ledger ledger) {
    this.ledger = ledger;
  }

  void tell(List<RowCopy> copies) {
    Map<TrackedFile, List<Event>> ofFiles = new HashMap<>();
    for (RowCopy copy : copies) {
      copy.events.addAll(ofFiles.computeIfAbsent(copy.file, TrackedFile::events));
      addDeletes(copy);
    }
    copies.stream()
        .collect(Collectors.groupingBy(RowCopy::values))
        .values()
        .forEach(alike -> alike.forEach(copy -> link(copy, alike)));
  }

  private void addDeletes(RowCopy copy) {
    copy.stored.stream()
        .forEach(
            snapshot -> {
              int parent = ledger.parentOf(snapshot);
              boolean wasDeleted = parent >= 0 && copy.isDeletedIn(parent);
              if (copy.isDeletedIn(snapshot) && !wasDeleted) {
                DeleteEvaluation delete =
                    copy.trialIn(snapshot, DeleteEvaluation.Outcome.REMOVES).orElseThrow();
                Commit commit =
                    parent >= 0 && copy.live.get(parent)
                        ? ledger.commit(snapshot)
                        : delete.commit();
                insert(
                    copy, snapshot, new Event(Kind.DELETED, commit, Optional.of(delete.address())));
              } else if (copy.live.get(snapshot)
                  && wasDeleted
                  && copy.file.timesListedIn(snapshot) <= copy.file.timesListedIn(parent)) {
                insert(copy, snapshot, new Event(Kind.RESTORED, ledger.commit(snapshot)));
              }
            });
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

  /** A removal by an expired commit comes after all that the retained snapshots saw of the file. */
  private boolean isUpTo(Event event, int snapshot) {
    int at = ledger.indexOf(event.commit());
    return at < 0 ? event.kind() != Kind.REMOVED : at <= snapshot;
  }

  /** A copy was carried if the commit that added it removed a file with the same values. */
  private void link(RowCopy copy, List<RowCopy> alike) {
    Commit commit = copy.addedIn();
    int at = ledger.indexOf(commit);
    int parent = at < 0 ? -1 : ledger.parentOf(at);
    var removal = new Event(Kind.REMOVED, commit);
    List<RowCopy> removed =
        alike.stream()
            .filter(
                other -> parent >= 0 && other.stored.get(parent) && other.events.contains(removal))
            .toList();
    Optional<RowCopy> carried =
        removed.stream().filter(other -> !other.isDeletedIn(parent)).findFirst();
    // A file that was listed twice leaves two copies behind.
    Optional<RowCopy> doubled =
        alike.stream()
            .filter(
                other ->
                    parent >= 0
                        && other.timesLiveIn(ledger.commit(parent).snapshot()) > 1
                        && !other.stored.get(at))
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
              Optional.of(from.file.address(parent))));
      from.events.replaceAll(
          event ->
              event.equals(removal)
                  ? new Event(Kind.CARRIED_OUT, commit, Optional.of(copy.file.address(at)))
                  : event);
    } else if (commit.isCompaction()) {
      copy.events.set(0, new Event(Kind.COMPACTED_FROM_UNKNOWN, commit));
    }
  }
}
