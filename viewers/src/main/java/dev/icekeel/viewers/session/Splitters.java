package dev.icekeel.viewers.session;

import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;

/** Keeps a split pane's first divider where the user dragged it. */
public final class Splitters {
  private Splitters() {}

  public static void remember(
      Map<String, Double> positions, String name, SplitPane pane, double usual) {
    pane.setDividerPosition(0, positions.getOrDefault(name, usual));
    // Layout moves dividers too, so only the end of a drag counts as the user's wish.
    pane.addEventFilter(
        MouseEvent.MOUSE_RELEASED,
        event -> {
          if (event.getTarget() instanceof Node target
              && pane.equals(target.getParent())
              && target.getStyleClass().contains("split-pane-divider")) {
            positions.put(name, pane.getDividerPositions()[0]);
          }
        });
  }
}
