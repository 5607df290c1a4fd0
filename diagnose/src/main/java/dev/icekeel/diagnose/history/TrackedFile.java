package dev.icekeel.diagnose.history;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ManifestEntry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** All that the retained manifests say of one data file, delete file or deletion vector. */
final class TrackedFile {

  final List<TrackedEntry> listings = new ArrayList<>();
  private final Set<Commit> claimedRemovals = new LinkedHashSet<>();
  private final Ledger ledger;

  TrackedFile(Ledger ledger) {
    this.ledger = ledger;
  }

  void add(ManifestEntry entry, BitSet holders) {
    if (!entry.isLive()) {
      claimedRemovals.add(Commit.claimedBy(ledger, entry));
      return;
    }
    TrackedEntry listing =
        listings.stream()
            .filter(known -> known.continuesIn(entry, holders))
            .findFirst()
            .orElse(null);
    if (listing == null) {
      listing = new TrackedEntry(entry);
      listings.add(listing);
    }
    listing.add(entry, holders);
  }

  /** Its newest live entry. */
  ManifestEntry entry() {
    return listings.getFirst().entry;
  }

  BitSet snapshots() {
    return SnapshotSet.union(listings.stream().map(listing -> listing.snapshots));
  }

  int timesListedIn(int snapshot) {
    int times = 0;
    for (TrackedEntry listing : listings) {
      times += listing.snapshots.get(snapshot) ? 1 : 0;
    }
    return times;
  }

  NodeAddress.OfFile address(int snapshot) {
    return listings.stream()
        .filter(listing -> snapshot >= 0 && listing.snapshots.get(snapshot))
        .findFirst()
        .orElse(listings.getLast())
        .address(ledger.snapshots, snapshot);
  }

  /**
   * Compares each snapshot with its parent. An entry's own word counts only where that cannot be
   * done.
   */
  List<Event> events() {
    Set<Event> events = new LinkedHashSet<>();
    for (int snapshot = 0; snapshot < ledger.size(); snapshot++) {
      int parent = ledger.parentOf(snapshot);
      int now = timesListedIn(snapshot);
      int before = parent < 0 ? 0 : timesListedIn(parent);
      if (now > before && ledger.isComparable(snapshot)) {
        events.add(
            new Event(
                before == 0 ? Event.Kind.ADDED : Event.Kind.ADDED_AGAIN, ledger.commit(snapshot)));
      } else if (now > before) {
        for (TrackedEntry listing : listings.reversed()) {
          Commit claimed = Commit.claimedBy(ledger, listing.entry);
          if (listing.snapshots.get(snapshot)
              && events.stream().noneMatch(event -> event.commit().equals(claimed))) {
            events.add(new Event(Event.Kind.ADDED, claimed));
          }
        }
      } else if (now < before && !ledger.unread.get(snapshot)) {
        events.add(new Event(Event.Kind.REMOVED, ledger.commit(snapshot)));
      }
    }
    claimedRemovals.stream()
        .filter(
            commit -> ledger.indexOf(commit) < 0 || !ledger.isComparable(ledger.indexOf(commit)))
        .forEach(commit -> events.add(new Event(Event.Kind.REMOVED, commit)));
    return List.copyOf(events);
  }
}
