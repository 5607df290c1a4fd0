package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.history.DeleteEvaluation.Outcome;
import dev.icekeel.diagnose.history.DeleteEvaluation.Test;
import dev.icekeel.diagnose.index.FileEntries;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownEntry;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.scan.DeleteScope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the snapshots in which each copy is live, by testing every delete that shares a snapshot
 * with it.
 */
final class DeleteEvaluator {
  private static final Test SUPERSEDED =
      new Test(
          "Deletion vector",
          false,
          "The data file has a deletion vector, so its position delete files are ignored.");

  private final SqlReader reader;
  private final HistoryIndex index;
  private final List<KnownEntry> deletes;
  private final PositionEvidence positions;
  private final KeyEvidence keys;

  DeleteEvaluator(SqlReader reader, List<RowCopy> copies) {
    this.reader = reader;
    index = reader.index();
    RoaringBitmap stored = RoaringBitmap.or(copies.stream().map(copy -> copy.stored).iterator());
    List<FileEntries> files =
        index.entries(ManifestFile.Content.DELETES, _ -> !copies.isEmpty(), _ -> true).stream()
            .filter(file -> RoaringBitmap.intersects(file.snapshots(), stored))
            .toList();
    deletes =
        files.stream()
            .flatMap(file -> file.live().stream())
            .sorted(Comparator.comparingLong(entry -> entry.stored().sequenceNumber().orElse(-1)))
            .toList();
    positions = new PositionEvidence(reader, copies, files);
    keys = new KeyEvidence(reader, copies, files);
  }

  /** Finds the snapshots in which a copy is live, and the deletes that say why. */
  void evaluate(RowCopy copy) {
    reader.progress().checkCancelled();
    for (KnownEntry data : copy.file.live()) {
      RoaringBitmap removed = new RoaringBitmap();
      RoaringBitmap doubted = RoaringBitmap.and(data.snapshots(), index.incompleteDeletes());
      RoaringBitmap hasVector = withVector(data, doubted);
      for (KnownEntry delete : deletes) {
        if (RoaringBitmap.intersects(delete.snapshots(), data.snapshots())) {
          evaluate(copy, data, delete, hasVector, removed, doubted);
        }
      }
      copy.setDeletes(data, removed, doubted);
    }
  }

  /** Finds position deletes that name the row where it lay before it was carried here. */
  void findLeftBehind(RowCopy copy) {
    for (RowCopy earlier : copy.ancestors()) {
      for (KnownEntry delete : deletes) {
        RoaringBitmap together = RoaringBitmap.and(delete.snapshots(), copy.stored);
        Optional<String> named =
            together.isEmpty() ? Optional.empty() : positions.pathFor(delete.file(), earlier);
        if (named.isPresent()) {
          List<Test> tests = List.of(ScopeTests.path(named.get(), copy.path()));
          record(copy, delete, together, Outcome.MISSES, tests);
        }
      }
    }
  }

  private void evaluate(
      RowCopy copy,
      KnownEntry data,
      KnownEntry delete,
      RoaringBitmap hasVector,
      RoaringBitmap removed,
      RoaringBitmap doubted) {
    ContentFile file = delete.file();
    boolean byKey = file.content() == FileContent.EQUALITY_DELETES;
    Optional<String> path = byKey ? Optional.empty() : positions.pathFor(file, copy);
    boolean namesRow = byKey ? keys.matches(file, copy) : path.isPresent();
    boolean hasFalseBounds =
        file.hasTargetByBounds()
            && path.equals(Optional.of(copy.path()))
            && !path.equals(file.onlyTarget());
    DeleteScope scope =
        hasFalseBounds
            ? DeleteScope.withoutPath(delete.stored(), data.stored())
            : DeleteScope.of(delete.stored(), data.stored());
    boolean inScope = scope == DeleteScope.APPLIES || scope == DeleteScope.UNDECIDABLE;
    if (!namesRow && !inScope) {
      return;
    }
    boolean readable =
        !reader.failedOn(file.path()) && (!byKey || keys.keyOf(copy, file).isPresent());
    RoaringBitmap together = RoaringBitmap.and(delete.snapshots(), data.snapshots());
    RoaringBitmap inForce =
        DeleteScope.isSupersededByVector(file)
            ? RoaringBitmap.andNot(together, hasVector)
            : together;
    Outcome outcome;
    if (!namesRow) {
      outcome = readable ? Outcome.OTHER_ROWS : Outcome.UNKNOWN;
    } else if (path.filter(named -> !named.equals(copy.path())).isPresent()) {
      outcome = Outcome.MISSES;
    } else if (inScope) {
      outcome = scope == DeleteScope.APPLIES ? Outcome.REMOVES : Outcome.UNKNOWN;
    } else {
      outcome =
          byKey
                  && DeleteScope.bySequenceNumber(delete.stored(), data.stored())
                      == DeleteScope.TOO_OLD
              ? Outcome.TOO_OLD
              : Outcome.MISSES;
    }
    if (outcome == Outcome.OTHER_ROWS && !copy.hasRoomForUnrelated()) {
      return;
    }
    List<Test> tests = new ArrayList<>();
    file.onlyTarget()
        .filter(target -> !hasFalseBounds && !target.equals(copy.path()))
        .or(() -> path)
        .or(file::onlyTarget)
        .ifPresent(named -> tests.add(ScopeTests.path(named, copy.path())));
    tests.add(ScopeTests.partition(delete.stored(), data.stored()));
    tests.add(ScopeTests.sequenceNumber(delete.stored(), data.stored()));
    tests.add(
        namesRow || readable
            ? contents(copy, file, namesRow)
            : new Test(
                byKey ? "Key" : "Position", Optional.empty(), "The delete file cannot be read."));
    if (outcome == Outcome.REMOVES) {
      removed.or(inForce);
      List<Test> superseded = Stream.concat(tests.stream(), Stream.of(SUPERSEDED)).toList();
      record(copy, delete, RoaringBitmap.andNot(together, inForce), Outcome.MISSES, superseded);
    } else if (outcome == Outcome.UNKNOWN) {
      doubted.or(inForce);
    }
    record(copy, delete, outcome == Outcome.REMOVES ? inForce : together, outcome, tests);
  }

  private Test contents(RowCopy copy, ContentFile delete, boolean namesRow) {
    if (delete.content() == FileContent.POSITION_DELETES) {
      return new Test(
          "Position",
          namesRow,
          (namesRow ? "It lists position " : "It does not list position ")
              + copy.position()
              + (namesRow ? "." : " of this file."));
    }
    String key = keys.keyOf(copy, delete).orElseThrow();
    return new Test(
        "Key",
        namesRow,
        namesRow
            ? "It holds " + key + "."
            : "The row has "
                + key
                + ", which is not among its "
                + ScopeTests.keysOf(delete, index.metadata().schemas())
                + ".");
  }

  /** The snapshots in which a data file has a deletion vector. With two, its rows are in doubt. */
  private RoaringBitmap withVector(KnownEntry data, RoaringBitmap doubted) {
    RoaringBitmap hasVector = new RoaringBitmap();
    for (KnownEntry delete : deletes) {
      if (delete.file().isDeletionVector()
          && DeleteScope.of(delete.stored(), data.stored()) == DeleteScope.APPLIES) {
        doubted.or(RoaringBitmap.and(hasVector, delete.snapshots()));
        hasVector.or(delete.snapshots());
      }
    }
    return hasVector;
  }

  private void record(
      RowCopy copy, KnownEntry delete, RoaringBitmap snapshots, Outcome outcome, List<Test> tests) {
    if (!snapshots.isEmpty()) {
      copy.add(
          new DeleteEvaluation(
              delete.address(index.order(), snapshots.first()),
              delete.file(),
              Commit.claimedBy(index.order(), delete.stored()),
              outcome,
              List.copyOf(tests)),
          snapshots);
    }
  }
}
