package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.StatisticsFile;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.Optional;

/** A file of table or partition statistics. */
public record StatisticsNode(TableMetadata metadata, StatisticsFile file, boolean ofPartitions)
    implements TreeNode {
  @Override
  public String key() {
    return "statistics " + file.path();
  }

  @Override
  public NodeAddress address() {
    return new NodeAddress.OfStatistics(file.path());
  }

  @Override
  public Optional<String> requiredFile() {
    return Optional.of(file.path());
  }

  @Override
  public RowAppearance appearance() {
    Snapshots snapshots = metadata.snapshots();
    return RowAppearance.of(NodeKind.STATISTICS_FILE)
        .strong(snapshots.byId(file.snapshotId()).map(snapshots::label).orElse(""))
        .name(ShortText.shortName(file.path()))
        .note(ofPartitions ? "partitions" : "columns")
        .figures("", ShortText.size(file.sizeInBytes()))
        .hint(file.path());
  }
}
