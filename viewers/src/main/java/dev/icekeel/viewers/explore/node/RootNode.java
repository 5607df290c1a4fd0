package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.FilterCount;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The open metadata file. */
public record RootNode(TableState state) implements TreeNode {
  @Override
  public String key() {
    return "root";
  }

  @Override
  public NodeAddress address() {
    return new NodeAddress.Root();
  }

  @Override
  public boolean isLeaf() {
    return false;
  }

  @Override
  public RowAppearance appearance() {
    StoredFile file = state.table().metadataFile();
    return RowAppearance.of(NodeKind.METADATA_FILE)
        .name(ShortText.shortName(file.path()))
        .figures("", Quantities.size(file.length()))
        .hint(file.path());
  }

  @Override
  public List<TreeNode> children(FilterCount filtered) {
    TableMetadata metadata = state.table().metadata();
    List<TreeNode> children = new ArrayList<>();
    children.add(new LayoutNode.All(state));
    addSnapshots(children);
    addGroup(
        children,
        "statistics",
        NodeKind.STATISTICS_FILE,
        "Statistics files",
        Stream.<TreeNode>concat(
                metadata.statistics().reversed().stream()
                    .map(file -> new StatisticsNode(metadata, file, false)),
                metadata.partitionStatistics().reversed().stream()
                    .map(file -> new StatisticsNode(metadata, file, true)))
            .toList());
    addGroup(
        children,
        "earlier",
        NodeKind.METADATA_FILE,
        "Earlier metadata files",
        metadata.metadataLog().reversed().stream()
            .<TreeNode>map(EarlierMetadataNode::new)
            .toList());
    state.obstacle().ifPresent(damage -> children.add(new DamageNode(damage, address())));
    return children;
  }

  private void addSnapshots(List<TreeNode> children) {
    Snapshots snapshots = state.table().metadata().snapshots();
    List<TreeNode> all =
        snapshots.inOrder().stream()
            .<TreeNode>map(snapshot -> new SnapshotNode(state, snapshot))
            .toList();
    int chosen = state.snapshot().map(snapshots::indexOf).orElse(-1);
    if (chosen < 0) {
      addGroup(
          children,
          "older",
          NodeKind.SNAPSHOT,
          Quantities.count(all.size(), "snapshot"),
          all.reversed());
      return;
    }
    List<TreeNode> newer = all.subList(chosen + 1, all.size()).reversed();
    addGroup(
        children,
        "newer",
        NodeKind.SNAPSHOT,
        Quantities.count(newer.size(), "newer snapshot"),
        newer);
    children.add(all.get(chosen));
    addGroup(
        children,
        "older",
        NodeKind.SNAPSHOT,
        Quantities.count(chosen, "older snapshot"),
        all.subList(0, chosen).reversed());
  }

  private void addGroup(
      List<TreeNode> children, String key, NodeKind kind, String title, List<TreeNode> members) {
    if (!members.isEmpty()) {
      children.add(new GroupNode(key, address(), kind, title, members));
    }
  }
}
