package dev.icekeel.viewers.theme;

import java.util.Locale;
import javafx.scene.Node;

/**
 * A family of colours. Under its style class, CSS can use {@code -tone-fg} for text, {@code
 * -tone-bg} behind it and {@code -tone-solid} for shapes.
 */
public enum Tone {
  NEUTRAL,
  ACCENT,
  SUCCESS,
  WARNING,
  DANGER,
  PURPLE,
  TEAL;

  public String styleClass() {
    return "tone-" + key();
  }

  /** Gives a node this tone in place of any other. */
  public <N extends Node> N paint(N node) {
    node.getStyleClass().removeIf(name -> name.startsWith("tone-"));
    node.getStyleClass().add(styleClass());
    return node;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
