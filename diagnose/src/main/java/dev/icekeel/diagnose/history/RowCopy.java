package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.history.DeleteEvaluation.Outcome;
import dev.icekeel.diagnose.index.FileEntries;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownEntry;
import dev.icekeel.query.result.Row;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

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

  private record Evaluated(DeleteEvaluation evaluation, RoaringBitmap snapshots) {}

  final FileEntries file;
  final RoaringBitmap stored;
  final RoaringBitmap live = new RoaringBitmap();
  final List<Event> events = new ArrayList<>();
  @Nullable RowCopy source;

  private final HistoryIndex index;
  private final RowPosition position;
  private final Row values;
  private final List<RoaringBitmap> liveByEntry = new ArrayList<>();
  private final RoaringBitmap doubted = new RoaringBitmap();
  private final List<Evaluated> evaluations = new ArrayList<>();
  private int unrelated;

  RowCopy(HistoryIndex index, FileEntries file, RowPosition position, Row values) {
    this.index = index;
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
    return file.address(index.order(), index.order().positionOf(snapshot));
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
  Event origin() {
    return source == null ? events.getFirst() : ancestors().getLast().events.getFirst();
  }

  /** The deletes that name the row, and the first few of those that are in scope and do not. */
  public List<DeleteEvaluation> deletes() {
    return evaluations.stream()
        .map(Evaluated::evaluation)
        .sorted(Comparator.comparing(DeleteEvaluation::outcome))
        .toList();
  }

  /** How many more deletes are in scope and do not name the row. */
  public int deletesNotListed() {
    return Math.max(0, unrelated - MOST_UNRELATED_DELETES);
  }

  public RoaringBitmap liveIn() {
    return live;
  }

  public Fate fateIn(Optional<Snapshot> snapshot) {
    int at = index.order().positionOf(snapshot);
    if (live.contains(at)) {
      return Fate.LIVE;
    } else if (stored.contains(at)) {
      return isDeletedIn(at) ? Fate.DELETED : Fate.UNKNOWN;
    }
    return index.isComplete(at) ? Fate.ABSENT : Fate.UNKNOWN;
  }

  /** How often a query of that snapshot returns it. */
  public int timesLiveIn(Optional<Snapshot> snapshot) {
    int at = index.order().positionOf(snapshot);
    return (int) liveByEntry.stream().filter(snapshots -> snapshots.contains(at)).count();
  }

  RowPosition rowPosition() {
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
    return stored.contains(snapshot) && !live.contains(snapshot) && !doubted.contains(snapshot);
  }

  Optional<DeleteEvaluation> evaluationIn(int snapshot, Outcome outcome) {
    return evaluations.stream()
        .filter(
            each -> each.evaluation().outcome() == outcome && each.snapshots().contains(snapshot))
        .map(Evaluated::evaluation)
        .findFirst();
  }

  /** Counts one more delete of other rows, and says whether it is among those listed. */
  boolean hasRoomForUnrelated() {
    return ++unrelated <= MOST_UNRELATED_DELETES;
  }

  void add(DeleteEvaluation evaluation, RoaringBitmap snapshots) {
    evaluations.add(new Evaluated(evaluation, snapshots));
  }

  /** Records the snapshots in which deletes remove it, or may, for one entry of its file. */
  void setDeletes(KnownEntry entry, RoaringBitmap removed, RoaringBitmap unsure) {
    RoaringBitmap kept = RoaringBitmap.andNot(entry.snapshots(), removed);
    liveByEntry.add(RoaringBitmap.andNot(kept, unsure));
    live.or(liveByEntry.getLast());
    doubted.or(RoaringBitmap.and(kept, unsure));
  }
}
