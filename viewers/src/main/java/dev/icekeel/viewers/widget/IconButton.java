package dev.icekeel.viewers.widget;

import dev.icekeel.viewers.theme.Icons;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.Ikon;

/** A flat button that shows only an icon; its name is the tooltip and what a screen reader says. */
public final class IconButton extends Button {
  public IconButton(Ikon glyph, String name, Runnable action) {
    setGraphic(Icons.of(glyph));
    getStyleClass().add("icon-button");
    setTooltip(new Tooltip(name));
    setAccessibleText(name);
    setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
    setOnAction(_ -> action.run());
  }
}
