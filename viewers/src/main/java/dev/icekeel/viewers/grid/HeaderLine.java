package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.geometry.Pos;
import javafx.scene.Cursor;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The names and types of the visible columns. A click sorts, and dragging an edge resizes. */
final class HeaderLine extends Pane {
  static final double HEIGHT = 40;
  private static final double GRIP = 5;

  private final Region corner = new Region();
  private final Region notes = new Region();
  private final Recycler<Title> titles = new Recycler<>(getChildren(), Title::new);
  private @Nullable GridViewport viewport;
  private int resizing = -1;

  HeaderLine(IntConsumer sortBy, Runnable onResize) {
    getStyleClass().add("grid-header");
    for (Region cover : List.of(corner, notes)) {
      cover.getStyleClass().add("grid-corner");
      cover.setManaged(false);
      getChildren().add(cover);
    }
    setOnMouseMoved(
        event -> setCursor(edgeAt(event.getX()) < 0 ? Cursor.DEFAULT : Cursor.H_RESIZE));
    setOnMousePressed(event -> resizing = edgeAt(event.getX()));
    setOnMouseDragged(
        event -> {
          if (viewport != null && resizing >= 0) {
            viewport.widths().set(resizing, event.getX() - viewport.x(resizing));
            onResize.run();
          }
        });
    setOnMouseClicked(
        event -> {
          if (viewport != null
              && resizing < 0
              && event.getButton() == MouseButton.PRIMARY
              && event.getX() > viewport.gutter()
              && event.getX()
                  < Math.min(viewport.notesStart(), viewport.x(viewport.columns().size()))) {
            sortBy.accept(viewport.columnAt(event.getX()));
          }
        });
  }

  void show(GridViewport now, Optional<SortKey> sort) {
    viewport = now;
    corner.resizeRelocate(0, 0, now.gutter(), HEIGHT);
    notes.resizeRelocate(now.notesStart(), 0, now.width() - now.notesStart(), HEIGHT);
    titles.show(
        now.firstColumn(),
        now.endColumn(),
        (title, position) -> {
          int column = (int) position;
          title.show(now.columns().get(column), sort.filter(key -> key.column() == column));
          title.resizeRelocate(now.x(column), 0, now.widths().width(column), HEIGHT);
        });
  }

  private int edgeAt(double x) {
    if (viewport == null || viewport.columns().isEmpty()) {
      return -1;
    }
    int column = viewport.columnAt(x - GRIP);
    return Math.abs(viewport.x(column + 1) - x) <= GRIP ? column : -1;
  }

  private static final class Title extends VBox {
    private final Label name = Texts.styled("", "strong", "name");
    private final Label type = Texts.styled("", "muted", "type");
    private String described = "";

    Title() {
      getStyleClass().add("grid-title");
      getChildren().addAll(name, type);
      name.setOnMouseEntered(_ -> name.setTooltip(CellLabel.wrapped(described)));
      type.setOnMouseEntered(_ -> type.setTooltip(CellLabel.wrapped(described)));
    }

    void show(ResultColumn column, Optional<SortKey> sort) {
      described = column.name() + " " + column.type().name();
      name.setText(
          sort.map(key -> key.descending() ? "↓ " : "↑ ").orElse("")
              + CellText.oneLine(column.name()));
      type.setText(CellText.of(column.type()));
      setAlignment(column.type().isNumber() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
    }
  }
}
