package dev.icekeel.table.scan;

import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.work.Progress;
import java.util.List;

/**
 * The files that a query must read, or a {@linkplain ScanPlanner#next part} of them. A part has its
 * own tasks, and all else that is known so far.
 *
 * @param tasks only files whose deletes are all known, so that even a partial answer revives no row
 * @param damage why files are lacking from the tasks; unless empty, they give only a partial answer
 * @param notices what is wrong in the metadata without changing the answer
 * @param skipsToVerify those of the skipped files that must not, or need not, be skipped unseen
 * @param skippedFiles what an engine skips; those in skipped manifests included, as the manifest
 *     list counts them
 */
public record ScanPlan(
    List<ScanTask> tasks,
    List<Damage> damage,
    List<String> notices,
    List<SkippedFile> skipsToVerify,
    int skippedManifests,
    long skippedFiles) {
  /** Plans a scan; {@link Filter#none()} reads every file. Refuses if the state has an obstacle. */
  public static ScanPlan of(TableState state, Filter filter, Progress progress) {
    return new ScanPlanner(state, filter, progress).rest();
  }
}
