package dev.icekeel.diagnose.layout;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.StatisticsFile;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** A statistics file's estimate of a column's distinct values, and the snapshot that it is of. */
public record DistinctValues(long estimate, Snapshot asOf, NodeAddress.OfStatistics source) {
  /** By field id, from the selected snapshot or else its nearest ancestor with an estimate. */
  static Map<Integer, DistinctValues> byColumn(TableState state) {
    TableMetadata metadata = state.table().metadata();
    Map<Long, List<StatisticsFile>> files =
        metadata.statistics().stream().collect(Collectors.groupingBy(StatisticsFile::snapshotId));
    Map<Integer, DistinctValues> found = new HashMap<>();
    for (Snapshot snapshot :
        state.snapshot().map(metadata.snapshots()::ancestry).orElse(List.of())) {
      for (StatisticsFile file : files.getOrDefault(snapshot.id(), List.of())) {
        for (StatisticsFile.Blob blob : file.blobs()) {
          OptionalLong estimate = estimateIn(blob);
          if (blob.fieldIds().size() == 1 && estimate.isPresent()) {
            var source = new NodeAddress.OfStatistics(file.path());
            found.putIfAbsent(
                blob.fieldIds().getFirst(),
                new DistinctValues(estimate.getAsLong(), snapshot, source));
          }
        }
      }
    }
    return found;
  }

  /** The number of distinct values that a blob's properties give, if they give one. */
  public static OptionalLong estimateIn(StatisticsFile.Blob blob) {
    String estimate = blob.properties().getOrDefault("ndv", "");
    return estimate.matches("\\d{1,18}")
        ? OptionalLong.of(Long.parseLong(estimate))
        : OptionalLong.empty();
  }
}
