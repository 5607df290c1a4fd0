package dev.icekeel.repair.mend;

import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.repair.change.DraftEntry;
import dev.icekeel.repair.change.MetadataDocument;
import dev.icekeel.repair.plan.RepairOption;
import dev.icekeel.repair.plan.RowLoss;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** The option of moving the branch back to an earlier snapshot. */
final class RollingBack {
  static final String ID = "roll-back";

  /** Beyond this, the loss is told from the manifest lists, without key ranges. */
  private static final int MOST_FILES_READ = 10_000;

  private RollingBack() {}

  /**
   * Makes the option.
   *
   * @param account of what is mended in history, which the rollback keeps
   */
  static RepairOption to(
      Snapshot target,
      Survey survey,
      MendedHistory history,
      MetadataDocument corrected,
      String branch,
      Account account) {
    List<Snapshot> undone =
        survey.order().selectedLine().stream()
            .takeWhile(snapshot -> !snapshot.equals(target))
            .toList();
    var tally = new LossTally(survey.metadata());
    if (account.losesUnreferencedRows()) {
      tally.count(new FoundFiles(survey).allRows(), false);
    }
    boolean onlyAppends = undone.stream().allMatch(snapshot -> is(snapshot, "append"));
    boolean readsFiles =
        undone.stream().mapToLong(snapshot -> snapshot.counter("added-data-files").orElse(0)).sum()
            <= MOST_FILES_READ;
    for (Snapshot snapshot : undone) {
      if (!is(snapshot, "replace")) {
        countAdded(snapshot, survey, history, onlyAppends, readsFiles, tally);
      }
      if (!is(snapshot, "append") && !is(snapshot, "replace")) {
        account.doubts(
            "The rows that "
                + survey.label(snapshot)
                + " deleted or changed come back as they were before it.");
      }
    }
    account.restsOn(
        "The check found no error in "
            + survey.label(target)
            + " ("
            + target.id()
            + "), of "
            + Quantities.instant(target.committedAt())
            + ".");
    account.assumes("The undone commits are run again afterwards.");
    MetadataDocument document = corrected.copy();
    document.touch(Instant.now());
    document.setHead(branch, target.id());
    Set<Long> expired =
        Expiring.unreadable(
            survey, history, branch, survey.metadata().snapshots().ancestry(target), account);
    List<Finding> left =
        account.left(survey.allErrors()).stream()
            .filter(error -> error.file().equals(survey.table().metadataFile().path()))
            .toList();
    return account.option(
        ID,
        "Roll back to "
            + survey.label(target)
            + ", which undoes "
            + Quantities.count(undone.size(), "commit")
            + ".",
        tally.loss(),
        undone,
        left,
        history.rewrite(
            document,
            branch,
            Optional.empty(),
            history.puffinFilesOf(history.listOf(target)),
            expired));
  }

  /**
   * The option of a rollback and then a mending, which was planned on the table as the rollback
   * leaves it.
   */
  static RepairOption before(RepairOption mending, RepairOption rollback) {
    RowLoss one = rollback.loss();
    RowLoss other = mending.loss();
    var loss =
        new RowLoss(
            one.rows() + other.rows(),
            one.isExact() && other.isExact(),
            both(one.partitions(), other.partitions()),
            List.of());
    return new RepairOption(
        ID + "-and-mend",
        rollback.summary() + " " + mending.summary(),
        loss,
        rollback.commitsUndone(),
        mending.evidence(),
        mending.assumptions(),
        both(rollback.doubts(), mending.doubts()),
        mending.faultsLeft(),
        mending.remedy());
  }

  private static List<String> both(List<String> some, List<String> others) {
    return Stream.concat(some.stream(), others.stream()).distinct().toList();
  }

  private static boolean is(Snapshot snapshot, String operation) {
    return snapshot.operation().equals(Optional.of(operation));
  }

  private static void countAdded(
      Snapshot snapshot,
      Survey survey,
      MendedHistory history,
      boolean isExact,
      boolean readsFiles,
      LossTally tally) {
    if (survey.hasLostList(snapshot)) {
      OptionalLong added = snapshot.counter("added-records");
      OptionalLong total = snapshot.counter("total-records");
      // A summary that has totals leaves out the counters that are zero.
      tally.count(
          added.orElse(total.isPresent() ? 0 : Long.MAX_VALUE >> 16), isExact && total.isPresent());
      tally.locate(ManifestFile.unlisted("", ManifestFile.Content.DATA, OptionalLong.empty()));
      return;
    }
    for (ManifestFile listed : history.listOf(snapshot)) {
      if (listed.content() != ManifestFile.Content.DATA
          || listed.addedSnapshotId().orElse(snapshot.id()) != snapshot.id()) {
        continue;
      }
      if (survey.isLost(listed.path()) || !readsFiles) {
        tally.count(
            listed.rows().added().orElse(snapshot.counter("added-records").orElse(0)), isExact);
        tally.locate(listed);
        continue;
      }
      for (ManifestEntry entry : history.read(listed).entries()) {
        if (entry.status() == ManifestEntry.Status.ADDED) {
          tally.count(entry.file().recordCount(), isExact);
          tally.locate(DraftEntry.of(entry).file());
        }
      }
    }
  }
}
