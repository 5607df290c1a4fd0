package dev.icekeel.viewers.file;

import java.util.function.Predicate;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** Gives some cells of a table's newest column a style class. */
final class CellStyles {
  private CellStyles() {}

  /** Sets words such as "unknown" apart from values that happen to be spelled the same. */
  static <R> void absentWhere(TableView<R> table, Predicate<R> isAbsent) {
    mark(table.getColumns().getLast(), isAbsent);
  }

  private static <R, T> void mark(TableColumn<R, T> column, Predicate<R> isAbsent) {
    var plain = column.getCellFactory();
    column.setCellFactory(
        owner -> {
          TableCell<R, T> cell = plain.call(owner);
          cell.itemProperty()
              .subscribe(
                  (_, item) -> {
                    cell.getStyleClass().remove("absent");
                    if (item != null
                        && isAbsent.test(owner.getTableView().getItems().get(cell.getIndex()))) {
                      cell.getStyleClass().add("absent");
                    }
                  });
          return cell;
        });
  }
}
