package dev.icekeel.viewers.widget;

import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A quiet box that explains something. */
public final class Card extends VBox {
  public Card(String title, Node... content) {
    getChildren().add(Texts.strong(title));
    getChildren().addAll(content);
    getStyleClass().add("note-card");
    setMinHeight(USE_PREF_SIZE);
  }
}
