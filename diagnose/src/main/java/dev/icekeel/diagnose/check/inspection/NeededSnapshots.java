package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.storage.Expiry;
import dev.icekeel.diagnose.index.CheckedFile;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.TableMetadata;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/**
 * The snapshots that no expiry may name.
 *
 * @param byRefs the heads of branches and tags, and what their retention settings keep
 * @param forData the others that data depends on, which an engine's expiry by age would not spare
 * @param doubt why a table that was not read may list the files of any snapshot
 */
public record NeededSnapshots(RoaringBitmap byRefs, RoaringBitmap forData, Optional<String> doubt) {
  /**
   * How much of the files that commits dropped is read, to tell a repair from an ordinary delete.
   */
  private static final int MOST_FILES_READ = 1_000;

  private static final long MOST_BYTES_READ = 256 << 20;

  /** Whether the report will advise an expiry: one that was asked for, or of damaged history. */
  public static boolean areWanted(CheckContext table) {
    return table.options().previewsExpiry()
        || table.collector().faults().stream()
            .anyMatch(fault -> !table.snapshotOrder().hasSelected(fault));
  }

  /**
   * Needs every rule to have run, to the given depth.
   *
   * @param examine reads some files in full, and gives the snapshots of those that are not sound
   */
  public static NeededSnapshots of(
      CheckContext table, Depth depth, Function<List<KnownFile>, RoaringBitmap> examine) {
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
    Function<RoaringBitmap, List<KnownFile>> droppedBy =
        commits -> droppedFiles(table, heads, onLines, commits);
    Set<KnownFile> dropped = new HashSet<>(droppedBy.apply(repairs));
    if (!depth.includes(Depth.DATA)) {
      dropped.addAll(maybeDamaged(table, droppedBy, examine));
    }
    dropped.forEach(file -> forData.or(holdingRowsOf(table, file, onLines)));
    forData.or(hidingDroppedFiles(table, onLines, repairs));
    // Engines compare paths as text, so they would delete a file with the last snapshot that has
    // one spelling of it.
    for (TwoSpellings pair : table.twoSpellings()) {
      forData.or(pair.earlier().snapshots());
      forData.or(pair.later().snapshots());
    }
    OtherTables others = table.otherTables();
    others
        .listedAmong(table, expirableFiles(table, heads))
        .forEach(file -> forData.or(file.snapshots()));
    forData.andNot(heads);
    RoaringBitmap byRefs =
        RoaringBitmap.or(heads, Expiry.retained(metadata, Instant.MAX, table.options().now()));
    return new NeededSnapshots(byRefs, forData, others.gap());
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

  /** The data files that a rollback or one of these commits took from every ref, oldest first. */
  private static List<KnownFile> droppedFiles(
      CheckContext table, RoaringBitmap heads, RoaringBitmap onLines, RoaringBitmap commits) {
    List<KnownFile> dropped = new ArrayList<>();
    IdentityHashMap<RoaringBitmap, Boolean> isDropped = new IdentityHashMap<>();
    for (KnownFile file : table.index().files()) {
      if (file.isData()
          && !RoaringBitmap.intersects(file.snapshots(), heads)
          && isDropped.computeIfAbsent(
              file.snapshots(),
              holders -> wasDropped(table.snapshotOrder(), holders, onLines, commits))) {
        dropped.add(file);
      }
    }
    return dropped;
  }

  /**
   * A repair of damage inside a file looks like an ordinary delete until the file is read. So
   * dropped files are read, if an expiry was asked for and they are not too many. Any other counts
   * as damaged if the table lost rows with it.
   */
  private static Set<KnownFile> maybeDamaged(
      CheckContext table,
      Function<RoaringBitmap, List<KnownFile>> droppedBy,
      Function<List<KnownFile>, RoaringBitmap> examine) {
    SnapshotOrder order = table.snapshotOrder();
    long[] rows = table.index().sums(manifest -> manifest.liveRows(FileContent.DATA));
    var changes = new RoaringBitmap();
    var losses = new RoaringBitmap();
    for (int commit = 0; commit < rows.length; commit++) {
      int parent = order.parentOf(commit);
      if (parent >= 0 && !is(order.at(commit), "replace") && !is(order.at(commit), "append")) {
        changes.add(commit);
        if (rows[commit] < rows[parent]) {
          losses.add(commit);
        }
      }
    }
    Set<KnownFile> suspects = new HashSet<>(droppedBy.apply(losses));
    if (table.options().previewsExpiry()) {
      List<KnownFile> read = fewEnough(droppedBy.apply(changes));
      RoaringBitmap unsound = examine.apply(read);
      read.forEach(suspects::remove);
      read.stream().filter(file -> unsound.contains(file.snapshots())).forEach(suspects::add);
    }
    return suspects;
  }

  private static List<KnownFile> fewEnough(List<KnownFile> files) {
    List<KnownFile> chosen = new ArrayList<>();
    long bytes = 0;
    for (KnownFile file : files) {
      if (chosen.size() < MOST_FILES_READ && bytes + file.size() <= MOST_BYTES_READ) {
        chosen.add(file);
        bytes += file.size();
      }
    }
    return chosen;
  }

  /**
   * The snapshots with a dropped file, while it exists. If a compaction or an update wrote it, the
   * snapshot before that has its rows in other files, which may be the only sound ones.
   */
  private static RoaringBitmap holdingRowsOf(
      CheckContext table, KnownFile file, RoaringBitmap onLines) {
    SnapshotOrder order = table.snapshotOrder();
    RoaringBitmap holding =
        table.collector().hasError(Rule.MISSING_FILE, file.path())
            ? new RoaringBitmap()
            : file.snapshots().clone();
    int first = file.snapshots().first();
    if (onLines.contains(first) && !is(order.at(first), "append") && order.parentOf(first) >= 0) {
      holding.add(order.parentOf(first));
    }
    return holding;
  }

  /** The files that some expiry could delete. */
  private static List<CheckedFile> expirableFiles(CheckContext table, RoaringBitmap heads) {
    List<CheckedFile> files = new ArrayList<>(table.index().files());
    files.addAll(table.index().manifests());
    table.snapshotOrder().all().stream()
        .filter(snapshot -> snapshot.manifestList().isPresent())
        .map(table::listOf)
        .forEach(files::add);
    files.removeIf(file -> RoaringBitmap.intersects(file.snapshots(), heads));
    return files;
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
