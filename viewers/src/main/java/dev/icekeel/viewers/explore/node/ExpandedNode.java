package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.FilterCount;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A row with the rows that are open under it, read ahead so that the tree changes in one step. */
public record ExpandedNode(TreeNode node, Optional<List<ExpandedNode>> children) {
  /** Reads under a row, and on down through every row that is to be open. */
  public static ExpandedNode read(
      TreeNode node, FilterCount filtered, Predicate<TreeNode> isOpen, Progress progress) {
    progress.checkCancelled();
    List<ExpandedNode> children = new ArrayList<>();
    for (TreeNode child : node.children(filtered)) {
      boolean opens = !child.isLeaf() && isOpen.test(child);
      children.add(
          opens
              ? read(child, filtered, isOpen, progress)
              : new ExpandedNode(child, Optional.empty()));
    }
    return new ExpandedNode(node, Optional.of(children));
  }
}
