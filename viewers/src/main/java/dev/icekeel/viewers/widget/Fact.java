package dev.icekeel.viewers.widget;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A value under a small label. The value may be several pieces, such as text and a link. */
public final class Fact extends VBox {
  private static final double WIDEST = 420;

  public Fact(String label, Node... value) {
    HBox line = new HBox(value);
    line.getStyleClass().add("fact-value");
    Label caption = Texts.caption(label);
    caption.setLabelFor(value.length == 1 ? value[0] : line);
    getChildren().addAll(caption, line);
    getStyleClass().add("fact");
  }

  public Fact(String label, String value) {
    this(label, CopyMenu.on(Texts.plain(value), value));
  }

  @Override
  protected double computePrefWidth(double height) {
    return Math.min(WIDEST, super.computePrefWidth(height));
  }
}
