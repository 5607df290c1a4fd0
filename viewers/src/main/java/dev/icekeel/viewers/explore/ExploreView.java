package dev.icekeel.viewers.explore;

import dev.icekeel.viewers.explore.inspector.InspectorPane;
import dev.icekeel.viewers.session.SnapshotView;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.Theme;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** The tree, its filter box and the inspector. */
public final class ExploreView implements SnapshotView {
  private final FileTree tree;
  private final SplitPane split;

  public ExploreView(TableSession session) {
    var filter = new FilterBox(session);
    var inspector = new InspectorPane(session, filter::type);
    tree = new FileTree(session, filter.filterCount(), inspector::inspect);
    filter.onLeave(tree::requestFocus);
    session.onFilterRequested(filter::type);
    session.onTabRequested(EXPLORE, inspector::selectTab);
    var left = new VBox(filter, tree);
    left.setMinWidth(280);
    inspector.setMinWidth(320);
    split = new SplitPane(left, inspector);
    split.getStyleClass().add("explore");
    session.remember("explore", split, 0.44);
    split.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.F1) {
            event.consume();
            inspector.explainFields();
          }
        });
    Theme.attach(split, ExploreView.class, "explore.css");
  }

  @Override
  public Node node() {
    return split;
  }

  @Override
  public void focus() {
    tree.requestFocus();
  }
}
