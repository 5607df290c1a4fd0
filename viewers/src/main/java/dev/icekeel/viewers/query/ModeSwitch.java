package dev.icekeel.viewers.query;

import javafx.beans.property.BooleanProperty;
import javafx.scene.control.*;
import javafx.scene.layout.*;

/** Chooses between the two ways to ask about rows. */
final class ModeSwitch extends HBox {
  ModeSwitch(BooleanProperty tracing) {
    getStyleClass().add("mode-switch");
    setMinWidth(USE_PREF_SIZE);
    getChildren().addAll(choice("SQL", tracing, false), choice("Row history", tracing, true));
  }

  private static ToggleButton choice(String title, BooleanProperty tracing, boolean value) {
    var button = new ToggleButton(title);
    tracing.subscribe(now -> button.setSelected(now == value));
    button.setOnAction(
        _ -> {
          button.setSelected(tracing.get() == value);
          tracing.set(value);
        });
    return button;
  }
}
