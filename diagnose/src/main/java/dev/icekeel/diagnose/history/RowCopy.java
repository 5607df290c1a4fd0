package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.history.DeleteEvaluation.Outcome;
import dev.icekeel.query.result.Row;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row as it is stored at one position of one data file. */
public final class RowCopy {
  private static final int MOST_UNRELATED_DELETES = 5;

  /** What a snapshot makes of a copy. */
  public enum Fate {
    LIVE,
    DELETED,
    /** The snapshot does not list its file. */
    ABSENT,
    UNKNOWN
  }

  private record Held(DeleteEvaluation trial, BitSet snapshots) {}

  final TrackedFile file;
  final BitSet stored;
  final BitSet live = new BitSet();
  final List<Event> events = new ArrayList<>();
  @Nullable RowCopy source;

  private final Ledger ledger;
  private final RowPosition position;
  private final Row values;
  private final List<BitSet> liveByListing = new ArrayList<>();
  private final BitSet doubted = new BitSet();
  private final List<Held> trials = new ArrayList<>();
  private int unrelated;

  RowCopy(Ledger ledger, TrackedFile file, RowPosition position, Row values) {
    this.ledger = ledger;
    this.file = file;
    this.position = position;
    this.values = values;
    stored = file.snapshots();
  }

  public String path() {
    return position.path();
  }

  public long position() {
    return position.position();
  }

  public Row values() {
    return values;
  }

  /** Its data file's newest entry. */
  public ManifestEntry entry() {
    return file.entry();
  }

  /** Its data file in that snapshot or, if it is not there, in the first that lists it. */
  public NodeAddress.OfFile address(Optional<Snapshot> snapshot) {
    return file.address(index(snapshot));
  }

  /** Oldest first. */
  public List<Event> events() {
    return Collections.unmodifiableList(events);
  }

  /** The commit that wrote this copy. */
  public Commit addedIn() {
    return events.getFirst().commit();
  }

  /**
   * The first event of the row, found by following it back through the rewrites that carried it.
   */
  public Event origin() {
    return source == null ? events.getFirst() : ancestors().getLast().events.getFirst();
  }

  /** The deletes that name the row, and the first few of those that are in scope and do not. */
  public List<DeleteEvaluation> deletes() {
    return trials.stream()
        .map(Held::trial)
        .sorted(Comparator.comparing(DeleteEvaluation::outcome))
        .toList();
  }

  /** How many more deletes are in scope and do not name the row. */
  public int deletesNotListed() {
    return Math.max(0, unrelated - MOST_UNRELATED_DELETES);
  }

  public SnapshotSet liveIn() {
    return ledger.setOf(live);
  }

  /** The snapshots that keep its file, and so its bytes, even where the row is deleted. */
  public SnapshotSet storedIn() {
    return ledger.setOf(stored);
  }

  public Fate fateIn(Optional<Snapshot> snapshot) {
    int at = index(snapshot);
    if (at < 0) {
      return Fate.ABSENT;
    } else if (live.get(at)) {
      return Fate.LIVE;
    } else if (stored.get(at)) {
      return isDeletedIn(at) ? Fate.DELETED : Fate.UNKNOWN;
    }
    return ledger.unread.get(at) ? Fate.UNKNOWN : Fate.ABSENT;
  }

  /** How often a query of that snapshot returns it. */
  public int timesLiveIn(Optional<Snapshot> snapshot) {
    int at = index(snapshot);
    return at < 0 ? 0 : (int) liveByListing.stream().filter(snapshots -> snapshots.get(at)).count();
  }

  RowPosition spot() {
    return position;
  }

  /** The copies that it was carried from, the nearest first. */
  List<RowCopy> ancestors() {
    Set<RowCopy> line = new LinkedHashSet<>();
    RowCopy next = source;
    while (next != null && line.add(next)) {
      next = next.source;
    }
    return List.copyOf(line);
  }

  boolean isDeletedIn(int snapshot) {
    return stored.get(snapshot) && !live.get(snapshot) && !doubted.get(snapshot);
  }

  Optional<DeleteEvaluation> trialIn(int snapshot, Outcome outcome) {
    return trials.stream()
        .filter(held -> held.trial().outcome() == outcome && held.snapshots().get(snapshot))
        .map(Held::trial)
        .findFirst();
  }

  /** Counts one more delete of other rows, and says whether it is among those listed. */
  boolean hasRoomForUnrelated() {
    return ++unrelated <= MOST_UNRELATED_DELETES;
  }

  void add(DeleteEvaluation trial, BitSet snapshots) {
    trials.add(new Held(trial, snapshots));
  }

  void settle(TrackedEntry listing, BitSet removed, BitSet unsure) {
    BitSet kept = SnapshotSet.without(listing.snapshots, removed);
    liveByListing.add(SnapshotSet.without(kept, unsure));
    live.or(liveByListing.getLast());
    doubted.or(SnapshotSet.both(kept, unsure));
  }

  private int index(Optional<Snapshot> snapshot) {
    return snapshot.map(ledger.snapshots::indexOf).orElse(-1);
  }
}
