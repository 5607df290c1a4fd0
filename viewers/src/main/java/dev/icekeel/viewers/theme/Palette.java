package dev.icekeel.viewers.theme;

import java.util.HashMap;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/**
 * The theme's colours for a canvas, which CSS cannot reach. Put it beside the canvas in the scene;
 * it draws nothing, and calls back when the theme changes.
 */
public final class Palette extends Group {
  private final Map<String, Rectangle> swatches = new HashMap<>();

  public Palette(Runnable onChange) {
    setManaged(false);
    setMouseTransparent(true);
    swatch("-color-bg-default").fillProperty().subscribe(onChange);
  }

  /** A looked-up colour such as {@code -color-fg-muted}. Call it while laying out or later. */
  public Color color(String name) {
    return (Color) swatch(name).getFill();
  }

  public Color solid(Tone tone) {
    return color("-solid-" + tone.key());
  }

  public Color text(Tone tone) {
    return color("-color-" + tone.key() + "-fg");
  }

  public Color wash(Tone tone) {
    return color("-wash-" + tone.key());
  }

  private Rectangle swatch(String name) {
    return swatches.computeIfAbsent(
        name,
        _ -> {
          Rectangle swatch = new Rectangle();
          swatch.setStyle("-fx-fill: " + name);
          getChildren().add(swatch);
          swatch.applyCss();
          return swatch;
        });
  }
}
