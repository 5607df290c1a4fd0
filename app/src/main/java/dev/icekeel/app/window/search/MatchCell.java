package dev.icekeel.app.window.search;

import dev.icekeel.viewers.widget.Texts;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A match's icon and title, with its detail to the right. */
final class MatchCell extends ListCell<SearchMatch> {
  MatchCell(Consumer<SearchMatch> choose) {
    setPrefWidth(0);
    setOnMouseClicked(
        _ -> {
          if (!isEmpty()) {
            choose.accept(getItem());
          }
        });
  }

  @Override
  protected void updateItem(@Nullable SearchMatch match, boolean empty) {
    super.updateItem(match, empty);
    if (empty || match == null) {
      setGraphic(null);
      return;
    }
    Label title = Texts.name(match.title(), 380);
    title.setGraphic(match.icon().get());
    HBox line = new HBox(title, Texts.spacer(), Texts.caption(match.detail()));
    line.getStyleClass().add("line");
    setGraphic(line);
    setAccessibleText(match.title() + ", " + match.detail());
  }
}
