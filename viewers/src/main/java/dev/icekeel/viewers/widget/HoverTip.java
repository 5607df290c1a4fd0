package dev.icekeel.viewers.widget;

import java.util.function.Supplier;
import javafx.event.EventHandler;
import javafx.scene.control.Control;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;

/**
 * Gives a control its tooltip when the pointer first enters it. Each tooltip has a scene of its
 * own, so dozens that are made in advance hold up the window.
 */
public final class HoverTip {
  private HoverTip() {}

  public static void install(Control control, Supplier<Tooltip> tip) {
    control.addEventHandler(
        MouseEvent.MOUSE_ENTERED,
        new EventHandler<>() {
          @Override
          public void handle(MouseEvent event) {
            control.removeEventHandler(MouseEvent.MOUSE_ENTERED, this);
            control.setTooltip(tip.get());
          }
        });
  }
}
