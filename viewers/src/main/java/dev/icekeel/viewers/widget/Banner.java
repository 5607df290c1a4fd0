package dev.icekeel.viewers.widget;

import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.Tone;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** A notice across the top of a pane, with what can be done about it. Never a dialog. */
public final class Banner extends HBox {
  public Banner(Tone tone, String message) {
    Label text = new Label(message);
    text.setWrapText(true);
    text.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(text, Priority.ALWAYS);
    getChildren().addAll(Icons.of(glyph(tone), tone), CopyMenu.on(text, message));
    getStyleClass().addAll("banner", tone.styleClass());
    setMinHeight(USE_PREF_SIZE);
  }

  public Banner action(String label, Runnable action) {
    Link link = new Link(label, action);
    link.setMinWidth(USE_PREF_SIZE);
    getChildren().add(link);
    return this;
  }

  /** Adds a button that takes the banner out of its pane. */
  public Banner dismissible() {
    getChildren().add(new IconButton(Material2AL.CLOSE, "Dismiss", this::dismiss));
    return this;
  }

  public void dismiss() {
    if (getParent() instanceof Pane pane) {
      pane.getChildren().remove(this);
    }
  }

  private static Ikon glyph(Tone tone) {
    return switch (tone) {
      case DANGER -> Material2AL.ERROR_OUTLINE;
      case WARNING -> Material2OutlinedMZ.REPORT_PROBLEM;
      case SUCCESS -> Material2AL.CHECK_CIRCLE_OUTLINE;
      case NEUTRAL, ACCENT, PURPLE, TEAL -> Material2OutlinedAL.INFO;
    };
  }
}
