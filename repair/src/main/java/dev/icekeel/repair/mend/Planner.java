package dev.icekeel.repair.mend;

import dev.icekeel.catalog.Notice;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.diagnose.check.Checker;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.CheckOptions;
import dev.icekeel.diagnose.check.inspection.Recovery;
import dev.icekeel.repair.change.DraftEntry;
import dev.icekeel.repair.plan.LostFile;
import dev.icekeel.repair.plan.RepairOption;
import dev.icekeel.repair.plan.RepairPlan;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Works out the options for one branch. It mends from the top down, since each layer hides the
 * faults of the next: the metadata file, manifest lists, manifests, and then files.
 */
public final class Planner {
  private final LoadedTable loaded;
  private final String branch;
  private final Depth depth;
  private final Progress progress;
  private final Account account = new Account();
  private final Map<String, LostFile> lostFiles = new LinkedHashMap<>();

  public Planner(LoadedTable loaded, String branch, Depth depth, Progress progress) {
    this.loaded = loaded;
    this.branch = branch;
    this.depth = depth;
    this.progress = progress;
  }

  public static Checker checker(LoadedTable table, String branch, Progress progress) {
    AsOf head = branch.equals(SnapshotRef.MAIN) ? AsOf.NOW : new AsOf.Ref(branch);
    return new Checker(table, head, new CheckOptions(Instant.now(), List.of()), progress);
  }

  public RepairPlan plan() {
    var staging = new Staging(loaded, repairable(), progress);
    Survey survey = survey(loaded);
    var history = new MendedHistory(survey);
    Account ofHistory = account.copy();
    var head = new HeadFiles(survey, history);
    var mending = new Mending(survey, history, head, staging.document(), branch);
    List<DraftEntry> lost =
        survey.errors(Rule.MISSING_FILE, Rule.UNREADABLE_FILE).stream()
            .flatMap(error -> head.at(error.file()).stream())
            .toList();
    List<RepairOption> options =
        new ArrayList<>(mending.options(lost, Map.of(), new HeadEdit(), account));
    return finish(survey, history, staging, options, ofHistory, Optional.empty());
  }

  /**
   * Adds the rollback, and picks the default.
   *
   * @param options those that undo no commit, the preferred first
   * @param beforeRecovery the head before any commit was recovered
   */
  private RepairPlan finish(
      Survey survey,
      MendedHistory history,
      Staging staging,
      List<RepairOption> options,
      Account ofHistory,
      Optional<Snapshot> beforeRecovery) {
    List<Finding> unmended =
        options.isEmpty() ? survey.allErrors() : options.getFirst().faultsLeft();
    Optional<RepairOption> safest =
        options.stream().findFirst().filter(option -> option.doubts().isEmpty());
    Optional<Snapshot> sound = survey.report().recovery().flatMap(Recovery::lastReadable);
    Optional<Snapshot> target = sound.equals(survey.head()) ? beforeRecovery : sound;
    if (target.isPresent() && !target.equals(survey.head())) {
      RepairOption rollback =
          RollingBack.to(target.get(), survey, history, staging.document(), branch, ofHistory);
      boolean isOnlyWay =
          options.isEmpty() && survey.head().filter(survey::hasLostList).isPresent();
      boolean losesLess =
          safest
              .filter(
                  option ->
                      option.loss().isExact() && rollback.loss().rows() < option.loss().rows())
              .isPresent();
      if (rollback.doubts().isEmpty() && (isOnlyWay || losesLess)) {
        safest = Optional.of(rollback);
      }
      options.add(rollback);
    }
    return new RepairPlan(
        loaded,
        branch,
        depth,
        survey.report(),
        options,
        safest.map(RepairOption::id),
        unmended,
        List.copyOf(lostFiles.values()));
  }

  /** The last version that can be read; refuses a table that no repair could be written for. */
  private Table repairable() {
    if (loaded.isOverlaid()) {
      throw new Refusal(
          "A repair is laid over this table. Apply it, or open the table without it, before you plan another.");
    }
    Table table =
        loaded
            .readableTable()
            .orElseThrow(
                () ->
                    new Refusal(
                        loaded.metadata().damage().orElseThrow().message()
                            + " No earlier metadata file can be read either, so there is nothing to build a repair on. Restore one from a backup."));
    loaded.metadata().damage().filter(damage -> !damage.isFault()).ifPresent(Damage::refuse);
    TableMetadata metadata = table.metadata();
    if (metadata.formatVersion() < 1 || metadata.formatVersion() > TableMetadata.DRAFT_VERSION) {
      throw new Refusal(
          "Icekeel cannot repair a table of format version " + metadata.formatVersion() + ".");
    }
    if (metadata.isEncrypted()) {
      throw new Refusal("Icekeel cannot repair an encrypted table, since it holds no keys.");
    }
    if (metadata.location().isEmpty()) {
      throw new Refusal(
          "The metadata file records no location, so it is not known where a repair's files would go.");
    }
    SnapshotRef ref = metadata.refs().get(branch);
    if (!branch.equals(SnapshotRef.MAIN) && (ref == null || !ref.isBranch())) {
      throw new Refusal("A repair is for a branch, and the table has none called " + branch + ".");
    }
    return table;
  }

  private Survey survey(LoadedTable table) {
    var survey = new Survey(table, checker(table, branch, progress).examine(depth), progress);
    if (!survey.findings(Rule.MISSING_FILE).isEmpty()
        && loaded.notices().stream().anyMatch(notice -> notice.kind() == Notice.Kind.REDIRECTED)) {
      account.assumes(
          "This is a copy of the table, read from "
              + loaded.folder()
              + ". What is missing from the copy is taken to be missing from "
              + survey.metadata().location().orElseThrow()
              + " too.");
    }
    for (Finding finding :
        survey.findings(Rule.MISSING_FILE, Rule.UNREADABLE_FILE, Rule.WRONG_FILE_SIZE)) {
      OptionalLong size =
          survey
              .index()
              .find(finding.file())
              .map(file -> OptionalLong.of(file.size()))
              .or(
                  () ->
                      survey
                          .manifest(finding.file())
                          .map(manifest -> manifest.claims(survey.order()).length()))
              .orElse(OptionalLong.empty());
      lostFiles.putIfAbsent(
          finding.file(), new LostFile(finding.file(), finding.rule() == Rule.MISSING_FILE, size));
    }
    return survey;
  }
}
