package dev.icekeel.viewers.widget;

import dev.icekeel.viewers.theme.OperationStyle;
import dev.icekeel.viewers.theme.Tone;
import javafx.scene.control.Label;

/** A word or two on a rounded coloured background. */
public final class Chip extends Label {
  private static final double WIDEST = 280;

  public Chip(String text) {
    this(text, Tone.NEUTRAL);
  }

  public Chip(String text, Tone tone) {
    super(VisibleText.line(text));
    getStyleClass().addAll("chip", tone.styleClass());
    setMinWidth(USE_PREF_SIZE);
  }

  public static Chip operation(String operation) {
    return new Chip(operation, OperationStyle.of(operation).tone());
  }

  @Override
  protected double computePrefWidth(double height) {
    return Math.min(WIDEST, super.computePrefWidth(height));
  }
}
