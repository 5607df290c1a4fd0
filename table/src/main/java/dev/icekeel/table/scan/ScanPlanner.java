package dev.icekeel.table.scan;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks a snapshot's manifests once, believing their entries rather than their counts. */
final class ScanPlanner {
  private static final int MAX_NOTICES = 12;

  private final TableState state;
  private final Pruner pruner;
  private final int enoughFiles;
  private final List<ScanTask> tasks = new ArrayList<>();
  private final Set<Damage> damage = new LinkedHashSet<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private final Set<String> paths = new HashSet<>();
  private final List<ManifestEntry> held = new ArrayList<>();
  private List<SkippedFile> secondLook = List.of();
  private List<ManifestEntry> deletesByBounds = List.of();
  private int manifestsRead;
  private int skippedManifests;
  private long skippedFiles;

  ScanPlanner(TableState state, Filter filter, int enoughFiles) {
    this.enoughFiles = enoughFiles;
    this.state = state;
    this.pruner = new Pruner(state, filter);
  }

  ScanPlan plan(Progress progress) {
    state.requireReadable();
    notices.addAll(state.notices());
    EvidentFaults.ofSchema(state).forEach(this::notice);
    state.snapshot().ifPresent(snapshot -> plan(snapshot, progress));
    return new ScanPlan(
        List.copyOf(tasks),
        // An entry that has no meaning is the likely cause of other damage, such as lost deletes.
        damage.stream()
            .sorted(Comparator.comparing(each -> each.kind() != Damage.Kind.UNDEFINED))
            .toList(),
        List.copyOf(notices),
        secondLook,
        deletesByBounds,
        skippedManifests,
        skippedFiles);
  }

  private void plan(Snapshot snapshot, Progress progress) {
    List<ManifestFile> listed =
        ManifestWalk.of(state, progress, damage::add).only(ManifestFile.Content.DATA).listed();
    var skipping = new Skipping(state.table(), pruner, listed);
    List<ManifestFile> kept = new ArrayList<>();
    List<ManifestFile> skipped = new ArrayList<>();
    listed.forEach(manifest -> (skipping.keeps(manifest) ? kept : skipped).add(manifest));
    DeleteIndex deletes = DeleteIndex.read(state.table(), snapshot, progress);
    damage.addAll(deletes.damageToEveryScan());
    state
        .manifestList()
        .decoded()
        .ifPresent(
            list ->
                EvidentFaults.ofList(list, snapshot, state.table().metadata())
                    .forEach(this::notice));
    deletes.notices().forEach(this::notice);
    deletesByBounds = deletes.placedByBounds();

    boolean hasEnough =
        ManifestWalk.over(state.table(), kept, progress, damage::add)
            .manifests()
            .anyMatch(
                manifest -> {
                  manifestsRead++;
                  manifest
                      .reading()
                      .decoded()
                      .ifPresent(decoded -> add(decoded, skipping, deletes));
                  return tasks.size() >= enoughFiles;
                });
    if (hasEnough) {
      lookForMisfiledDeletes(kept.subList(manifestsRead, kept.size()), deletes, progress);
    }
    addSkipped(skipped, skipping, progress);
    secondLook = skipping.choose(held, deletes::forFile);
    if (!hasEnough) {
      compareWithSummary(snapshot);
    }
  }

  /**
   * A delete file in a data manifest that a limit spares would revive rows. Many such manifests are
   * spared only if the summary counts just the delete files that were found.
   */
  private void lookForMisfiledDeletes(
      List<ManifestFile> spared, DeleteIndex deletes, Progress progress) {
    if (!deletes.areAllCounted() || CheapReading.allowsManifests(state.table(), spared)) {
      ManifestWalk.over(state.table(), spared, progress, this::addIfUndefined)
          .manifests()
          .forEachOrdered(_ -> {});
    }
  }

  /** A manifest that an engine would not read may be unreadable, but not seen to be meaningless. */
  private void addIfUndefined(Damage found) {
    if (found.kind() == Damage.Kind.UNDEFINED) {
      damage.add(found);
    }
  }

  private void addSkipped(List<ManifestFile> skipped, Skipping skipping, Progress progress) {
    skippedManifests = skipped.size();
    skipped.stream()
        .filter(manifest -> !skipping.opens(manifest))
        .forEach(manifest -> skippedFiles += manifest.files().live().orElse(0));
    ManifestWalk.over(state.table(), skipped, progress, this::addIfUndefined)
        .where(skipping::opens)
        .manifests()
        .forEachOrdered(
            manifest -> {
              if (manifest.damage().isEmpty()) {
                manifest.liveEntries().forEach(entry -> skip(entry, skipping));
              } else {
                skippedFiles += manifest.listed().files().live().orElse(0);
              }
            });
  }

  private void skip(ManifestEntry entry, Skipping skipping) {
    skippedFiles++;
    if (skipping.noteSkipped(entry.file())) {
      held.add(entry);
    }
  }

  private void compareWithSummary(Snapshot snapshot) {
    long found = tasks.size() + skippedFiles;
    long claimed = snapshot.counter("total-data-files").orElse(found);
    if (claimed != found && damage.isEmpty() && skippedManifests == 0) {
      notice(
          "The snapshot's summary counts "
              + Quantities.count(claimed, "data file")
              + ", but its manifests hold "
              + Quantities.count(found)
              + ", which were used.");
    }
  }

  private void add(Manifest manifest, Skipping skipping, DeleteIndex deletes) {
    List<ManifestEntry> live = manifest.liveEntries().toList();
    live.forEach(entry -> add(entry, skipping, deletes));
    if (damage.isEmpty()) {
      EvidentFaults.ofManifest(manifest, live.size(), state.table().metadata())
          .forEach(this::notice);
    }
  }

  private void add(ManifestEntry entry, Skipping skipping, DeleteIndex deletes) {
    Verdict verdict = pruner.judge(entry.file());
    if (!verdict.mayMatch()) {
      skip(entry, skipping);
      return;
    }
    String path = entry.file().path();
    if (verdict.reason() == Verdict.Reason.INVALID_BOUND) {
      notice(FileNames.of(path) + " was read because " + verdict.text() + ".");
    }
    if (!paths.add(path)) {
      notice(
          FileNames.of(path)
              + " is listed more than once, so its rows count more than once, as in other engines.");
    }
    Reading<List<ManifestEntry>> applying = deletes.forFile(entry);
    if (applying.damage().isEmpty()) {
      SequenceNumbers.faultOf(entry, state.snapshot().orElseThrow())
          .ifPresent(fault -> notice(fault.message() + " It does not decide which rows are live."));
    }
    applying
        .damage()
        .ifPresentOrElse(damage::add, () -> tasks.add(new ScanTask(entry, applying.orRefuse())));
  }

  private void notice(String text) {
    notices.add(
        notices.size() < MAX_NOTICES
            ? text
            : "There are more notices of this kind; a check of the table lists them all.");
  }
}
