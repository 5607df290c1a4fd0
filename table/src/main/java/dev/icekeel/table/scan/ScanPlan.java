package dev.icekeel.table.scan;

import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.work.Progress;
import java.util.List;

/**
 * The files that a query must read.
 *
 * @param tasks only files whose deletes are all known, so that even a partial answer revives no row
 * @param damage why files are lacking from the tasks; unless empty, they give only a partial answer
 * @param notices what is wrong in the metadata without changing the answer
 * @param secondLook those of the skipped files that must not, or need not, be skipped unseen
 * @param deletesByBounds the position delete files that are taken to be for one data file on the
 *     word of their bounds
 * @param skippedFiles what an engine skips; those in skipped manifests included, as the manifest
 *     list counts them
 */
public record ScanPlan(
    List<ScanTask> tasks,
    List<Damage> damage,
    List<String> notices,
    List<SkippedFile> secondLook,
    List<ManifestEntry> deletesByBounds,
    int skippedManifests,
    long skippedFiles) {
  /** Plans a scan; {@link Filter#none()} reads every file. Refuses if the state has an obstacle. */
  public static ScanPlan of(TableState state, Filter filter, Progress progress) {
    return ofFirst(Integer.MAX_VALUE, state, filter, progress);
  }

  /** Stops after the manifest that gives it so many tasks. With fewer, it is the whole plan. */
  public static ScanPlan ofFirst(int files, TableState state, Filter filter, Progress progress) {
    return new ScanPlanner(state, filter, files).plan(progress);
  }
}
