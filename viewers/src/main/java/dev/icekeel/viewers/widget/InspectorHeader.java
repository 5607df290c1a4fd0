package dev.icekeel.viewers.widget;

import dev.icekeel.viewers.theme.NodeKind;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** The top of an inspector: a title with chips, a path, and the few facts that matter most. */
public final class InspectorHeader extends VBox {
  private final FlowPane titleLine = new FlowPane();
  private final FlowPane facts = new FlowPane();

  public InspectorHeader(NodeKind kind, String title) {
    Label name = Texts.styled(title, "inspector-title");
    name.setGraphic(kind.icon());
    titleLine.getChildren().add(name);
    titleLine.getStyleClass().add("title-line");
    facts.getStyleClass().add("facts");
    getChildren().add(titleLine);
    getStyleClass().add("inspector-header");
    setMinHeight(USE_PREF_SIZE);
    setMinWidth(0);
  }

  public InspectorHeader chip(String text) {
    return chip(new Chip(text));
  }

  public InspectorHeader chip(Node chip) {
    titleLine.getChildren().add(chip);
    return this;
  }

  public InspectorHeader path(String path) {
    getChildren().add(1, Texts.path(path));
    return this;
  }

  public InspectorHeader fact(String label, Node... value) {
    return fact(new Fact(label, value));
  }

  public InspectorHeader fact(Fact fact) {
    if (facts.getChildren().isEmpty()) {
      getChildren().add(facts);
    }
    facts.getChildren().add(fact);
    return this;
  }
}
