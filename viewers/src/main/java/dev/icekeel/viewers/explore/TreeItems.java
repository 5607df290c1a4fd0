package dev.icekeel.viewers.explore;

import dev.icekeel.diagnose.explore.FilterCount;
import dev.icekeel.table.io.Damage;
import dev.icekeel.viewers.explore.node.DamageNode;
import dev.icekeel.viewers.explore.node.ExpandedNode;
import dev.icekeel.viewers.explore.node.ManifestListNode;
import dev.icekeel.viewers.explore.node.SnapshotNode;
import dev.icekeel.viewers.explore.node.TreeNode;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.Tasks;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TreeItem;

/** Makes the tree's items, which read their children when opened, and remembers which are open. */
final class TreeItems {
  private final Tasks parent;
  private final ObservableValue<FilterCount> filtered;
  private final TreeDamage treeDamage;
  private final Set<String> open =
      new HashSet<>(Set.of(SnapshotNode.SELECTED_KEY, ManifestListNode.KEY));
  private Tasks tasks;

  TreeItems(Tasks parent, ObservableValue<FilterCount> filtered, TreeDamage treeDamage) {
    this.parent = parent;
    this.filtered = filtered;
    this.treeDamage = treeDamage;
    tasks = parent.scope();
  }

  /** An item and all that are open under it, from the top down. */
  static Stream<TreeItem<TreeNode>> visible(TreeItem<TreeNode> item) {
    return Stream.concat(
        Stream.of(item),
        item.isExpanded()
            ? item.getChildren().stream().flatMap(TreeItems::visible)
            : Stream.empty());
  }

  Set<String> openKeys() {
    return Set.copyOf(open);
  }

  void open(String key) {
    open.add(key);
  }

  /** Drops whatever the previous items were still reading. */
  TreeItem<TreeNode> replaceAll(ExpandedNode root) {
    tasks.close();
    tasks = parent.scope();
    return new Item(root);
  }

  private final class Item extends TreeItem<TreeNode> {
    private boolean read;

    Item(ExpandedNode expanded) {
      super(expanded.node());
      if (expanded.node() instanceof DamageNode damage) {
        treeDamage.note(damage);
      }
      expanded
          .children()
          .ifPresent(
              children -> {
                fill(children);
                setExpanded(true);
                open.add(getValue().key());
              });
      if (!isLeaf()) {
        expandedProperty().subscribe(this::toggled);
      }
    }

    @Override
    public boolean isLeaf() {
      return getValue().isLeaf();
    }

    private void fill(List<ExpandedNode> children) {
      read = true;
      getChildren().setAll(children.stream().map(Item::new).toList());
    }

    private void toggled() {
      if (!isExpanded()) {
        open.remove(getValue().key());
      } else {
        open.add(getValue().key());
        if (!read) {
          readChildren();
        }
      }
      treeDamage.redrawIfAny();
    }

    private void readChildren() {
      read = true;
      TreeNode node = getValue();
      FilterCount count = filtered.getValue();
      Set<String> keys = openKeys();
      tasks.start(
          "Reading " + node.appearance().text(),
          task -> ExpandedNode.read(node, count, child -> keys.contains(child.key()), task),
          loaded -> fill(loaded.children().orElseThrow()),
          failure -> {
            if (Failures.isCancellation(failure)) {
              setExpanded(false);
            } else {
              var damage =
                  Damage.unsupported(
                      node.requiredFile().orElse(node.appearance().text()),
                      "could not be shown. " + Failures.message(failure));
              fill(
                  List.of(
                      new ExpandedNode(new DamageNode(damage, node.address()), Optional.empty())));
            }
            read = false;
          });
    }
  }
}
