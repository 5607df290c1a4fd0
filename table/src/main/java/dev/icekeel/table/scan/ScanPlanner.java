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
    state.snapshot().ifPresent(snapshot -> plan(snapshot, progress));
    return new ScanPlan(
        List.copyOf(tasks),
        List.copyOf(damage),
        List.copyOf(notices),
        skippedManifests,
        skippedFiles);
  }

  private void plan(Snapshot snapshot, Progress progress) {
    ManifestWalk walk =
        ManifestWalk.of(state, progress, damage::add)
            .only(ManifestFile.Content.DATA)
            .where(this::mayMatch);
    DeleteIndex deletes = DeleteIndex.read(state.table(), snapshot, progress);
    damage.addAll(deletes.damageToEveryScan());
    boolean hasEnough =
        walk.manifests()
            .anyMatch(
                manifest -> {
                  manifest.reading().decoded().ifPresent(decoded -> add(decoded, deletes));
                  return tasks.size() >= enoughFiles;
                });
    if (!hasEnough) {
      compareWithSummary(snapshot);
    }
  }

  /** Judges a manifest, and counts it if it is skipped. */
  private boolean mayMatch(ManifestFile manifest) {
    boolean mayMatch = pruner.judge(manifest).mayMatch();
    if (!mayMatch) {
      skippedManifests++;
      skippedFiles += manifest.files().live().orElse(0);
    }
    return mayMatch;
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

  private void add(Manifest manifest, DeleteIndex deletes) {
    List<ManifestEntry> live = manifest.liveEntries().toList();
    live.forEach(entry -> add(entry, deletes));
    noteOddities(manifest, live.size());
  }

  private void add(ManifestEntry entry, DeleteIndex deletes) {
    Verdict verdict = pruner.judge(entry.file());
    if (!verdict.mayMatch()) {
      skippedFiles++;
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
    applying
        .damage()
        .ifPresentOrElse(damage::add, () -> tasks.add(new ScanTask(entry, applying.orRefuse())));
  }

  private void noteOddities(Manifest manifest, long live) {
    String name = FileNames.of(manifest.path());
    ManifestFile listed = manifest.listed();
    if (damage.isEmpty() && listed.files().live().orElse(live) != live) {
      notice(
          "The manifest list counts "
              + Quantities.count(listed.files().live().orElseThrow(), "live file")
              + " in "
              + name
              + ", which holds "
              + live
              + ". All were used.");
    }
    if (damage.isEmpty() && listed.length().orElse(manifest.length()) != manifest.length()) {
      notice(
          name
              + " has "
              + manifest.length()
              + " bytes, not the "
              + listed.length().orElseThrow()
              + " that the manifest list records. It was read to its end.");
    }
    if (!manifest.fieldsFoundByName().isEmpty()) {
      notice(name + " lacks Avro field ids, so its fields were found by name.");
    }
    if (state.table().metadata().spec(manifest.specId()).isEmpty()) {
      notice(
          name + " has partition spec " + manifest.specId() + ", which the table does not list.");
    }
  }

  private void notice(String text) {
    notices.add(
        notices.size() < MAX_NOTICES
            ? text
            : "There are more notices of this kind; a check of the table lists them all.");
  }
}
