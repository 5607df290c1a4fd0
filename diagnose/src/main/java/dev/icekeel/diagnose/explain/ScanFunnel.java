package dev.icekeel.diagnose.explain;

import dev.icekeel.table.TableState;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;

/**
 * What each stage of pruning leaves of a snapshot. It is what the metadata allows; another engine
 * may read more.
 *
 * @param files those read and then those skipped, up to the limit of each
 * @param keptBecause how many files are read for each reason, in words
 * @param notes what the figures leave out
 */
public record ScanFunnel(
    Filter filter,
    List<StageResult> stages,
    List<FileVerdict> files,
    Map<String, Long> keptBecause,
    List<String> notes) {
  public static ScanFunnel of(TableState state, Filter filter, int fileLimit, Progress progress) {
    return new FunnelBuilder(state, filter, fileLimit).build(progress);
  }

  public StageResult whole() {
    return stages.getFirst();
  }
}
