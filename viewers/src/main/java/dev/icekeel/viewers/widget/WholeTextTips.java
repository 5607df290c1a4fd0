package dev.icekeel.viewers.widget;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;

/** Lets any text that has been cut short be read whole by pointing at it. */
public final class WholeTextTips {
  private final Tooltip tip = new Tooltip();

  private WholeTextTips() {}

  public static void watch(Scene scene) {
    var tips = new WholeTextTips();
    scene.addEventFilter(MouseEvent.MOUSE_ENTERED_TARGET, tips::enter);
    scene.addEventFilter(MouseEvent.MOUSE_EXITED_TARGET, tips::exit);
  }

  private void enter(MouseEvent event) {
    if (event.getTarget() instanceof Labeled label && label.isTextTruncated() && !hasTip(label)) {
      tip.setText(label.getText());
      label.setTooltip(tip);
    }
  }

  private void exit(MouseEvent event) {
    if (event.getTarget() instanceof Labeled label && tip.equals(label.getTooltip())) {
      label.setTooltip(null);
    }
  }

  private static boolean hasTip(Labeled label) {
    return Stream.<Node>iterate(label, Objects::nonNull, Node::getParent)
        .anyMatch(node -> node instanceof Control control && control.getTooltip() != null);
  }
}
