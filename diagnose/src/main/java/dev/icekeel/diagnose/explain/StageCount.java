package dev.icekeel.diagnose.explain;

import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/** Adds up the files that pass one stage. */
final class StageCount {
  private final Set<String> manifests = new HashSet<>();
  private long files;
  private long rowGroups;
  private boolean rowGroupsKnown = true;
  private long rows;
  private long bytes;

  /** The number of row groups is 0 where it is not known. */
  void add(String manifest, long fileRowGroups, long fileRows, long fileBytes) {
    manifests.add(manifest);
    files++;
    rowGroups += fileRowGroups;
    rowGroupsKnown &= fileRowGroups > 0;
    rows += fileRows;
    bytes += fileBytes;
  }

  StageResult at(PruningStage stage) {
    return new StageResult(
        stage,
        manifests.size(),
        files,
        rowGroupsKnown ? OptionalLong.of(rowGroups) : OptionalLong.empty(),
        rows,
        bytes);
  }
}
