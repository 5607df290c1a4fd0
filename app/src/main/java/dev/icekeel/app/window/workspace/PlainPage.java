package dev.icekeel.app.window.workspace;

import dev.icekeel.viewers.task.Tasks;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/** A page with no snapshots, built again on Refresh. */
final class PlainPage implements Page {
  private final Heading heading;
  private final Tasks parent;
  private final Function<Tasks, Node> content;
  private final StackPane pane = new StackPane();
  private Tasks tasks;

  PlainPage(Heading heading, Tasks parent, Function<Tasks, Node> content) {
    this.heading = heading;
    this.parent = parent;
    this.content = content;
    this.tasks = parent.scope();
  }

  @Override
  public Node node() {
    if (pane.getChildren().isEmpty()) {
      refresh();
    }
    return pane;
  }

  @Override
  public Heading heading() {
    return heading;
  }

  @Override
  public void refresh() {
    tasks.close();
    tasks = parent.scope();
    pane.getChildren().setAll(content.apply(tasks));
  }

  @Override
  public void close() {
    tasks.close();
  }
}
