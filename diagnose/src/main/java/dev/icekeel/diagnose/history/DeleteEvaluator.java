package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.history.DeleteEvaluation.Outcome;
import dev.icekeel.diagnose.history.DeleteEvaluation.Test;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.scan.DeleteScope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds each copy against every delete that has been in a snapshot with it. */
final class DeleteEvaluator {
  private final SqlReader reader;
  private final Ledger ledger;
  private final List<TrackedEntry> deletes;
  private final PositionEvidence positions;
  private final KeyEvidence keys;

  DeleteEvaluator(SqlReader reader, List<RowCopy> copies) {
    this.reader = reader;
    ledger = reader.ledger();
    BitSet stored = SnapshotSet.union(copies.stream().map(copy -> copy.stored));
    List<TrackedFile> files =
        ledger.files(ManifestFile.Content.DELETES, _ -> !copies.isEmpty(), _ -> true).stream()
            .filter(file -> file.snapshots().intersects(stored))
            .toList();
    deletes =
        files.stream()
            .flatMap(file -> file.listings.stream())
            .sorted(Comparator.comparingLong(listing -> ScopeTests.age(listing.entry)))
            .toList();
    positions = new PositionEvidence(reader, copies, files);
    keys = new KeyEvidence(reader, copies, files);
  }

  /** Finds the snapshots in which a copy is live, and the deletes that say why. */
  void judge(RowCopy copy) {
    reader.progress().checkCancelled();
    for (TrackedEntry data : copy.file.listings) {
      BitSet removed = new BitSet();
      BitSet doubted = SnapshotSet.both(data.snapshots, ledger.unreadDeletes);
      BitSet vectored = withVector(data, doubted);
      for (TrackedEntry delete : deletes) {
        if (delete.snapshots.intersects(data.snapshots)) {
          judge(copy, data, delete, vectored, removed, doubted);
        }
      }
      copy.settle(data, removed, doubted);
    }
  }

  /** Finds position deletes that name the row where it lay before it was carried here. */
  void findLeftBehind(RowCopy copy) {
    for (RowCopy earlier : copy.ancestors()) {
      for (TrackedEntry delete : deletes) {
        BitSet together = SnapshotSet.both(delete.snapshots, copy.stored);
        Optional<String> named =
            together.isEmpty() ? Optional.empty() : positions.pathFor(delete.entry.file(), earlier);
        named.ifPresent(
            path ->
                record(
                    copy,
                    delete,
                    together,
                    Outcome.MISSES,
                    List.of(ScopeTests.path(path, copy.path()))));
      }
    }
  }

  private void judge(
      RowCopy copy,
      TrackedEntry data,
      TrackedEntry delete,
      BitSet vectored,
      BitSet removed,
      BitSet doubted) {
    ContentFile file = delete.entry.file();
    boolean byKey = file.content() == FileContent.EQUALITY_DELETES;
    Optional<String> path = byKey ? Optional.empty() : positions.pathFor(file, copy);
    boolean names = byKey ? keys.matches(file, copy) : path.isPresent();
    DeleteScope scope = DeleteScope.of(delete.entry, data.entry);
    boolean inScope = scope == DeleteScope.APPLIES || scope == DeleteScope.UNDECIDABLE;
    if (!names && !inScope) {
      return;
    }
    boolean readable =
        !reader.failedOn(file.path()) && (!byKey || keys.keyOf(copy, file).isPresent());
    BitSet together = SnapshotSet.both(delete.snapshots, data.snapshots);
    BitSet inForce =
        byKey || file.isDeletionVector() ? together : SnapshotSet.without(together, vectored);
    Outcome outcome;
    if (!names) {
      outcome = readable ? Outcome.OTHER_ROWS : Outcome.UNKNOWN;
    } else if (path.filter(named -> !named.equals(copy.path())).isPresent()) {
      outcome = Outcome.MISSES;
    } else if (inScope) {
      outcome = scope == DeleteScope.APPLIES ? Outcome.REMOVES : Outcome.UNKNOWN;
    } else {
      outcome =
          byKey && DeleteScope.bySequenceNumber(delete.entry, data.entry) == DeleteScope.TOO_OLD
              ? Outcome.TOO_OLD
              : Outcome.MISSES;
    }
    if (outcome == Outcome.OTHER_ROWS && !copy.hasRoomForUnrelated()) {
      return;
    }
    List<Test> tests = new ArrayList<>();
    file.onlyTarget()
        .filter(target -> !target.equals(copy.path()))
        .or(() -> path)
        .or(file::onlyTarget)
        .ifPresent(named -> tests.add(ScopeTests.path(named, copy.path())));
    tests.add(ScopeTests.partition(delete.entry, data.entry));
    tests.add(ScopeTests.sequenceNumber(delete.entry, data.entry));
    tests.add(
        names || readable
            ? contents(copy, file, names)
            : new Test(
                byKey ? "Key" : "Position", Optional.empty(), "The delete file cannot be read."));
    if (outcome == Outcome.REMOVES) {
      removed.or(inForce);
      recordSuperseded(copy, delete, SnapshotSet.without(together, inForce), tests);
    } else if (outcome == Outcome.UNKNOWN) {
      doubted.or(inForce);
    }
    record(copy, delete, outcome == Outcome.REMOVES ? inForce : together, outcome, tests);
  }

  private void recordSuperseded(
      RowCopy copy, TrackedEntry delete, BitSet snapshots, List<Test> passed) {
    var superseded =
        new Test(
            "Deletion vector",
            false,
            "The data file has a deletion vector, so its position delete files are ignored.");
    record(
        copy,
        delete,
        snapshots,
        Outcome.MISSES,
        Stream.concat(passed.stream(), Stream.of(superseded)).toList());
  }

  private Test contents(RowCopy copy, ContentFile delete, boolean names) {
    if (delete.content() == FileContent.POSITION_DELETES) {
      return new Test(
          "Position",
          names,
          (names ? "It lists position " : "It does not list position ")
              + copy.position()
              + (names ? "." : " of this file."));
    }
    String key = keys.keyOf(copy, delete).orElseThrow();
    return new Test(
        "Key",
        names,
        names
            ? "It holds " + key + "."
            : "The row has "
                + key
                + ", which is not among its "
                + ScopeTests.keysOf(delete, ledger.table.metadata().schemas())
                + ".");
  }

  /** The snapshots in which a data file has a deletion vector. With two, its rows are in doubt. */
  private BitSet withVector(TrackedEntry data, BitSet doubted) {
    BitSet vectored = new BitSet();
    for (TrackedEntry delete : deletes) {
      if (delete.entry.file().isDeletionVector()
          && DeleteScope.of(delete.entry, data.entry) == DeleteScope.APPLIES) {
        doubted.or(SnapshotSet.both(vectored, delete.snapshots));
        vectored.or(delete.snapshots);
      }
    }
    return vectored;
  }

  private void record(
      RowCopy copy, TrackedEntry delete, BitSet snapshots, Outcome outcome, List<Test> tests) {
    if (!snapshots.isEmpty()) {
      copy.add(
          new DeleteEvaluation(
              delete.address(ledger.snapshots, snapshots.nextSetBit(0)),
              delete.entry.file(),
              Commit.claimedBy(ledger, delete.entry),
              outcome,
              List.copyOf(tests)),
          snapshots);
    }
  }
}
