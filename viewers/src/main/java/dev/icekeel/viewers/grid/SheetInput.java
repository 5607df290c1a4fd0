package dev.icekeel.viewers.grid;

import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Selects cells by mouse and keyboard. */
final class SheetInput {
  private final Sheet sheet;
  private final Runnable open;
  private final Runnable copy;

  SheetInput(Sheet sheet, Runnable open, Runnable copy) {
    this.sheet = sheet;
    this.open = open;
    this.copy = copy;
  }

  void install() {
    sheet.setOnKeyPressed(this::key);
    sheet.body().setOnMousePressed(this::press);
    sheet
        .body()
        .setOnMouseDragged(
            event -> {
              if (event.isPrimaryButtonDown()) {
                pointAt(event, true);
              }
            });
    sheet
        .body()
        .setOnMouseClicked(
            event -> {
              if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
                open.run();
              }
            });
  }

  private void press(MouseEvent event) {
    sheet.requestFocus();
    long row = sheet.rowAt(event.getY());
    int column = sheet.sight().columnAt(event.getX());
    boolean insideSelection =
        sheet.selection().getValue().filter(block -> block.contains(row, column)).isPresent();
    if (row < sheet.pages().size() && (event.isPrimaryButtonDown() || !insideSelection)) {
      pointAt(event, event.isShiftDown());
    }
  }

  private void pointAt(MouseEvent event, boolean extending) {
    Sight sight = sheet.sight();
    long row = sheet.rowAt(event.getY());
    if (event.getX() >= sight.gutter() || (extending && !selectsWholeRows())) {
      sheet.moveTo(row, sight.columnAt(Math.min(event.getX(), sight.width())), extending);
    } else {
      sheet.moveTo(row, sight.firstColumn(), extending);
      sheet
          .selection()
          .getValue()
          .ifPresent(
              block ->
                  sheet.select(new Selection(block.anchorRow(), lastColumn(), block.row(), 0)));
    }
  }

  private boolean selectsWholeRows() {
    return sheet
        .selection()
        .getValue()
        .filter(block -> block.columns() == sheet.columns().size())
        .isPresent();
  }

  private void key(KeyEvent event) {
    if (event.isAltDown() || sheet.pages().size() == 0) {
      return;
    }
    Optional<Selection> selected = sheet.selection().getValue();
    long row = selected.map(Selection::row).orElse(0L);
    int column = selected.map(Selection::column).orElse(0);
    int step = selected.isPresent() ? 1 : 0;
    boolean far = event.isShortcutDown();
    boolean extending = event.isShiftDown();
    long lastRow = sheet.pages().size() - 1;
    switch (event.getCode()) {
      case UP -> sheet.moveTo(far ? 0 : row - step, column, extending);
      case DOWN -> sheet.moveTo(far ? lastRow : row + step, column, extending);
      case LEFT -> sheet.moveTo(row, far ? 0 : column - step, extending);
      case RIGHT -> sheet.moveTo(row, far ? lastColumn() : column + step, extending);
      case PAGE_UP -> sheet.moveTo(row - sheet.rowsInSight(), column, extending);
      case PAGE_DOWN -> sheet.moveTo(row + sheet.rowsInSight(), column, extending);
      case HOME -> sheet.moveTo(far ? 0 : row, 0, extending);
      case END -> sheet.moveTo(far ? lastRow : row, lastColumn(), extending);
      default -> {
        if (far && event.getCode() == KeyCode.A) {
          sheet.select(new Selection(lastRow, lastColumn(), 0, 0));
        } else if (far && event.getCode() == KeyCode.C) {
          copy.run();
        } else if (!far && event.getCode() == KeyCode.ENTER) {
          open.run();
        } else {
          return;
        }
      }
    }
    event.consume();
  }

  private int lastColumn() {
    return sheet.columns().size() - 1;
  }
}
