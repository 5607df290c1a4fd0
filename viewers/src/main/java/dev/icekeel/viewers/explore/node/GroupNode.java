package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.FilterCount;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A row that folds others away, such as "13 older snapshots" or "Entries 1,001–2,000". */
public record GroupNode(
    String key, NodeAddress address, NodeKind kind, String title, List<TreeNode> members)
    implements TreeNode {
  private static final int PAGE = 1_000;

  /** Folds a long run of rows into pages, since JavaFX walks every open row to find one. */
  static List<TreeNode> paged(TreeNode parent, String noun, List<TreeNode> rows) {
    if (rows.size() <= PAGE) {
      return rows;
    }
    List<TreeNode> pages = new ArrayList<>();
    for (int from = 0; from < rows.size(); from += PAGE) {
      List<TreeNode> page = rows.subList(from, Math.min(from + PAGE, rows.size()));
      String title =
          page.getFirst() instanceof SnapshotNode first
                  && page.getLast() instanceof SnapshotNode last
              ? label(first) + " to " + label(last)
              : noun
                  + " "
                  + Quantities.count(from + 1L)
                  + "–"
                  + Quantities.count((long) from + page.size());
      pages.add(
          new GroupNode(
              from + " of " + parent.key(), parent.address(), NodeKind.GROUP, title, page));
    }
    return pages;
  }

  private static String label(SnapshotNode node) {
    return node.state().table().metadata().snapshots().label(node.snapshot());
  }

  @Override
  public boolean ownsAddress() {
    return false;
  }

  @Override
  public boolean isLeaf() {
    return false;
  }

  @Override
  public RowAppearance appearance() {
    RowAppearance appearance = RowAppearance.of(kind);
    return kind == NodeKind.SNAPSHOT ? appearance.note(title) : appearance.name(title);
  }

  @Override
  public List<TreeNode> children(FilterCount filtered) {
    return paged(this, "Files", members);
  }

  @Override
  public boolean leadsTo(NodeAddress target) {
    Set<NodeAddress> way = new HashSet<>();
    for (Optional<NodeAddress> step = Optional.of(target);
        step.isPresent();
        step = step.get().parent()) {
      way.add(step.get());
    }
    return way.contains(address)
        && members.stream().anyMatch(member -> way.contains(member.address()));
  }
}
