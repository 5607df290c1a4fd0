package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.inspection.Check;
import java.util.List;

/** The checks of this package, in the order in which they run. */
public final class ManifestRules {
  private ManifestRules() {}

  public static List<Check> create() {
    return List.of(
        new InvalidSequenceNumber(),
        new DuplicateFile(),
        new ReusedPath(),
        new RemovedFileStillLive(),
        new LostFiles(),
        new WrongManifestCounts(),
        new WrongPartitionSummary(),
        new InvalidBound(),
        new RowIdOverlap(),
        new WrongSnapshotId(),
        new WrongSummary(),
        new NonconformingManifest());
  }
}
