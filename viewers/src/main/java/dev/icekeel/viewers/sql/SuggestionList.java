package dev.icekeel.viewers.sql;

import dev.icekeel.viewers.grid.CellText;
import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Theme;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Texts;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.material2.Material2AL;

/** The list under the caret. The editor keeps the keyboard, and passes keys on. */
final class SuggestionList {
  private static final int ROW = 24;
  private static final int ROWS = 9;

  private final Popup popup = new Popup();
  private final ListView<Suggestion> list = new ListView<>();

  SuggestionList(Runnable accept) {
    list.setFixedCellSize(ROW);
    list.setPrefWidth(360);
    list.setFocusTraversable(false);
    list.setAccessibleText("Suggestions");
    list.getStyleClass().add("suggestions");
    list.setCellFactory(_ -> new Line(accept));
    Theme.attach(list, SuggestionList.class, "sql.css");
    popup.getContent().add(list);
    popup.setAutoHide(true);
    popup.setHideOnEscape(false);
    popup.setConsumeAutoHidingEvents(false);
  }

  void show(List<Suggestion> suggestions, Node owner, Point2D corner) {
    list.getItems().setAll(suggestions);
    list.getSelectionModel().selectFirst();
    list.scrollTo(0);
    list.setPrefHeight(Math.min(ROWS, suggestions.size()) * ROW + 10);
    if (!popup.isShowing()) {
      popup.show(owner.getScene().getWindow(), corner.getX(), corner.getY());
    }
  }

  boolean isShowing() {
    return popup.isShowing();
  }

  void hide() {
    popup.hide();
  }

  Suggestion chosen() {
    return list.getSelectionModel().getSelectedItem();
  }

  void move(int step) {
    int index =
        Math.floorMod(list.getSelectionModel().getSelectedIndex() + step, list.getItems().size());
    list.getSelectionModel().select(index);
    list.scrollTo(Math.max(0, index - ROWS / 2));
  }

  private static final class Line extends ListCell<Suggestion> {
    private final Map<Suggestion.Kind, Node> icons = new EnumMap<>(Suggestion.Kind.class);
    private final Label name = Texts.mono("");
    private final Label detail = Texts.caption("");
    private final HBox line;

    Line(Runnable accept) {
      List.of(Suggestion.Kind.values()).forEach(kind -> icons.put(kind, icon(kind)));
      line =
          new HBox(
              8, new StackPane(icons.values().toArray(Node[]::new)), name, Texts.spacer(), detail);
      line.setAlignment(Pos.CENTER_LEFT);
      setGraphic(line);
      setPrefWidth(0);
      // Before the list sees the press, which would take the keyboard from the editor.
      addEventFilter(
          MouseEvent.MOUSE_PRESSED,
          event -> {
            event.consume();
            if (!isEmpty()) {
              getListView().getSelectionModel().select(getIndex());
              accept.run();
            }
          });
    }

    @Override
    protected void updateItem(@Nullable Suggestion suggestion, boolean empty) {
      super.updateItem(suggestion, empty);
      line.setVisible(!empty);
      if (suggestion != null && !empty) {
        icons.forEach((kind, icon) -> icon.setVisible(kind == suggestion.kind()));
        name.setText(CellText.oneLine(suggestion.text()));
        detail.setText(suggestion.detail());
      }
    }

    private static Node icon(Suggestion.Kind kind) {
      return switch (kind) {
        case COLUMN -> NodeKind.COLUMN.icon();
        case TABLE -> NodeKind.TABLE.icon();
        case KEYWORD -> Icons.of(Material2AL.CODE);
        case FUNCTION -> Icons.of(Material2AL.FUNCTIONS, Tone.PURPLE);
      };
    }
  }
}
