package dev.icekeel.viewers.explore.node;

import dev.icekeel.table.Progress;
import dev.icekeel.viewers.explore.facts.Tally;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A row with the rows that are open under it, read ahead so that the tree changes in one step. */
public record Branch(TreeNode node, Optional<List<Branch>> children) {
  /** Reads under a row, and on down through every row that is to be open. */
  public static Branch grow(
      TreeNode node, Tally filtered, Predicate<TreeNode> isOpen, Progress progress) {
    progress.checkCancelled();
    List<TreeNode> children = node.children(filtered);
    return new Branch(
        node,
        Optional.of(
            children.stream()
                .map(
                    child ->
                        !child.isLeaf() && isOpen.test(child)
                            ? grow(child, filtered, isOpen, progress)
                            : new Branch(child, Optional.empty()))
                .toList()));
  }
}
