package dev.icekeel.viewers.explore;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.viewers.FxTest;
import dev.icekeel.viewers.explore.node.FileNode;
import dev.icekeel.viewers.explore.node.ManifestNode;
import dev.icekeel.viewers.explore.node.TreeNode;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;

/** The ways in which the Explore view's tests work it. */
abstract class ExploreTest extends FxTest {
  protected TableSession session;

  final void explore(String sampleTable) {
    explore(() -> sessions.sample(sampleTable));
  }

  final void explore(TestTable table) {
    explore(() -> sessions.open(table.metadataFile()));
  }

  final void explore(Callable<TableSession> open) {
    session = onFx(open);
    show(() -> new ExploreView(session).node());
  }

  final TreeTableView<TreeNode> tree() {
    return lookup("#explore-tree").query();
  }

  final List<TreeItem<TreeNode>> items() {
    return onFx(() -> TreeItems.visible(tree().getRoot()).toList());
  }

  /** The text of every open row. */
  final List<String> rows() {
    return items().stream().map(item -> item.getValue().appearance().text()).toList();
  }

  final TreeNode selected() {
    return onFx(() -> tree().getSelectionModel().getSelectedItem().getValue());
  }

  /** Scrolls to the first row that fits and clicks it. */
  final void pick(Predicate<TreeNode> wanted) {
    TreeItem<TreeNode> item =
        items().stream()
            .filter(each -> wanted.test(each.getValue()))
            .findFirst()
            .orElseThrow(() -> new AssertionError("No such row in " + rows()));
    interact(() -> tree().scrollTo(Math.max(0, tree().getRow(item) - 8)));
    settle();
    clickOn(
        (Node node) ->
            node instanceof NameCell cell
                && cell.isVisible()
                && cell.getParent().isVisible()
                && cell.getIndex() == tree().getRow(item));
    settle();
  }

  final void pick(String part) {
    pick(node -> node.appearance().text().contains(part));
  }

  final void pickFile(NodeKind kind) {
    pick(node -> node instanceof FileNode && node.appearance().kind() == kind);
  }

  final void open(String part) {
    pick(part);
    type(KeyCode.RIGHT);
    settle();
  }

  final void openManifests() {
    List<TreeItem<TreeNode>> items = items();
    interact(
        () ->
            items.stream()
                .filter(item -> item.getValue() instanceof ManifestNode)
                .forEach(item -> item.setExpanded(true)));
    settle();
  }

  final void click(String text) {
    clickOn(text);
    settle();
  }

  final void tab(String title) {
    clickOn(lookup(".tab-label").lookup(title).<Node>query());
    settle();
  }

  final void filter(String text) {
    TextField field = lookup("#explore-filter").query();
    clickOn(field);
    interact(() -> field.setText(text));
    type(KeyCode.ENTER);
    settle();
  }

  final void travelTo(long snapshotId) {
    interact(() -> session.travelTo(new AsOf.SnapshotId(snapshotId)));
    settle();
  }

  final String clipboard() {
    return onFx(() -> Clipboard.getSystemClipboard().getString());
  }

  /**
   * Selects the first row of each kind and turns to each of its tabs, naming the place to the
   * visitor.
   */
  final void tour(Consumer<String> visitor) {
    for (int depth = 0; depth < 2; depth++) {
      List<TreeItem<TreeNode>> items = items();
      interact(
          () ->
              items.stream()
                  .filter(item -> !item.isLeaf())
                  .limit(40)
                  .forEach(item -> item.setExpanded(true)));
      settle();
    }
    Set<String> seen = new HashSet<>();
    for (TreeItem<TreeNode> item : items()) {
      String kind =
          item.getValue().getClass().getSimpleName() + "-" + item.getValue().appearance().kind();
      if (seen.add(kind)) {
        interact(() -> tree().getSelectionModel().select(item));
        settle();
        Optional<TabPane> tabs = lookup("#inspector > * > .tab-pane").tryQuery();
        for (int i = 0; i < tabs.map(pane -> pane.getTabs().size()).orElse(1); i++) {
          int index = i;
          tabs.ifPresent(pane -> interact(() -> pane.getSelectionModel().select(index)));
          settle();
          visitor.accept(kind + "-" + i);
        }
      }
    }
  }
}
