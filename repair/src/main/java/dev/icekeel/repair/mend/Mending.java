package dev.icekeel.repair.mend;

import dev.icekeel.repair.change.DraftEntry;
import dev.icekeel.repair.change.MetadataDocument;
import dev.icekeel.repair.change.NewCommit;
import dev.icekeel.repair.change.RepairDraft;
import dev.icekeel.repair.plan.RepairOption;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes the options that undo no commit. They differ in what they do about files that are lost for
 * good.
 */
final class Mending {
  private static final String DROP_UNCOVERED = "drop-with-data";

  private final Survey survey;
  private final MendedHistory history;
  private final HeadFiles head;
  private final MetadataDocument document;
  private final String branch;
  private final PositionReader positions;

  Mending(
      Survey survey,
      MendedHistory history,
      HeadFiles head,
      MetadataDocument document,
      String branch) {
    this.survey = survey;
    this.history = history;
    this.head = head;
    this.document = document;
    this.branch = branch;
    positions = new PositionReader(survey.table());
  }

  /**
   * The options, the preferred first; none if nothing can be done or needs to be.
   *
   * @param lost the head's files that cannot be read
   * @param saved by manifest, the files that were found of one that could not be rebuilt whole
   */
  List<RepairOption> options(
      List<DraftEntry> lost, Map<String, List<DraftEntry>> saved, HeadEdit edit, Account account) {
    List<RepairOption> options = new ArrayList<>();
    if (survey.head().filter(survey::hasLostList).isPresent()) {
      return options;
    }

    var fallingBack = new FallingBack(survey, history, head, positions);
    List<FallingBack.Exchange> all = fallingBack.exchangesFor(lost);
    List<FallingBack.Exchange> exact =
        all.stream().filter(exchange -> exchange.laterDeletes() == 0).toList();
    for (List<FallingBack.Exchange> exchanges :
        new LinkedHashSet<>(List.of(exact, all, List.<FallingBack.Exchange>of()))) {
      HeadEdit exchanged = edit.copy();
      Account ofExchanges = account.copy();
      exchanges.forEach(exchange -> fallingBack.make(exchange, exchanged, ofExchanges));
      Optional<String> id =
          Optional.of("fall-back-anyway").filter(_ -> exchanges.size() > exact.size());
      drop(
          id,
          lost.stream().filter(entry -> !exchanged.removes(entry)).toList(),
          saved,
          exchanged,
          ofExchanges,
          options);
    }
    return options;
  }

  private void drop(
      Optional<String> id,
      List<DraftEntry> lost,
      Map<String, List<DraftEntry>> saved,
      HeadEdit start,
      Account base,
      List<RepairOption> options) {
    HeadEdit edit = start.copy();
    Account account = base.copy();
    Dropping dropping = dropLost(lost, saved, edit, account);
    dropping.keepUncovered();
    option(id, dropping, edit, account).ifPresent(options::add);
    if (!dropping.uncovered().isEmpty()
        && options.stream().noneMatch(option -> option.id().equals(DROP_UNCOVERED))) {
      edit = start.copy();
      account = base.copy();
      dropping = dropLost(lost, saved, edit, account);
      dropping.dropUncovered();
      option(Optional.of(DROP_UNCOVERED), dropping, edit, account).ifPresent(options::add);
    }
  }

  private Dropping dropLost(
      List<DraftEntry> lost, Map<String, List<DraftEntry>> saved, HeadEdit edit, Account account) {
    var dropping = new Dropping(survey, head, positions, edit, account);
    // What was found of a manifest that only other snapshots have is no part of this head.
    head.manifests()
        .forEach(listed -> saved.getOrDefault(listed.path(), List.of()).forEach(edit::restore));
    for (ManifestFile listed : head.manifests()) {
      if (!history.isReadable(listed.path())) {
        dropping.dropManifest(listed, saved.getOrDefault(listed.path(), List.of()));
      }
    }
    lost.stream().filter(entry -> !entry.isData()).forEach(dropping::dropDeletes);
    lost.stream().filter(DraftEntry::isData).forEach(dropping::dropData);
    return dropping;
  }

  private Optional<RepairOption> option(
      Optional<String> id, Dropping dropping, HeadEdit edit, Account account) {
    // Streams skip a replace, and stop at a delete or an overwrite, which changes rows.
    boolean onlyLoses =
        account.uses(Account.Means.DROP)
            && !account.uses(Account.Means.FALL_BACK)
            && dropping.uncovered().isEmpty();
    String operation = onlyLoses ? "delete" : "overwrite";
    if (account.uses(Account.Means.FALL_BACK)
        && !account.uses(Account.Means.DROP)
        && !account.uses(Account.Means.CORRECT)
        && !account.hasDoubts()) {
      operation = "replace";
    }
    Optional<NewCommit> commit =
        survey.head().isEmpty()
            ? Optional.empty()
            : edit.commit(survey.head().get(), operation, head, history);
    Set<Long> expired =
        Expiring.unreadable(survey, history, branch, survey.order().selectedLine(), account);
    if (account.isEmpty()) {
      return Optional.empty();
    }

    Set<String> inUse = new HashSet<>(edit.restoredPaths());
    inUse.addAll(history.puffinFilesOf(head.manifests()));
    RepairDraft rewrite = history.rewrite(document, branch, commit, inUse, expired);
    return Optional.of(
        account.option(
            id.orElseGet(account::id),
            account.summary(),
            dropping.loss(),
            List.of(),
            account.left(survey.allErrors()),
            rewrite));
  }
}
