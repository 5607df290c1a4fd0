package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.FilterCount;
import dev.icekeel.table.NodeAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One row of the tree. */
public sealed interface TreeNode
    permits RootNode,
        LayoutNode,
        SnapshotNode,
        ManifestListNode,
        ManifestNode,
        FileNode,
        StatisticsNode,
        EarlierMetadataNode,
        GroupNode,
        DamageNode {
  /** The same for the same row in every snapshot, so that expansion outlasts a move in time. */
  String key();

  /** Its own address or, for a row that has none, that of the nearest row above it. */
  NodeAddress address();

  /** False where {@link #address} is borrowed. */
  default boolean ownsAddress() {
    return true;
  }

  RowAppearance appearance();

  default boolean isLeaf() {
    return true;
  }

  /** May read a file, so it is called in the background. */
  default List<TreeNode> children(FilterCount filtered) {
    return List.of();
  }

  /** The file that ought to exist for this row. */
  default Optional<String> requiredFile() {
    return Optional.empty();
  }

  /** Whether the address is this row's or lies under it. */
  default boolean leadsTo(NodeAddress target) {
    return ownsAddress()
        && Stream.iterate(
                Optional.of(target), Optional::isPresent, step -> step.flatMap(NodeAddress::parent))
            .anyMatch(step -> step.orElseThrow().equals(address()));
  }
}
