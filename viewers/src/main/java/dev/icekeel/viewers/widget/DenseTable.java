package dev.icekeel.viewers.widget;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.viewers.theme.Fonts;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A compact, read-only, virtual table. Columns are as wide as their first rows need, and share the
 * rest in proportion to the widths given. Right-click copies a cell, and Ctrl+C the selected row.
 */
public class DenseTable<R> extends TableView<R> {
  private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");

  private static final int ROWS_MEASURED = 40;
  private static final double HEADING_SIZE = 11.5;

  private final ColumnShares shares = new ColumnShares();
  private final Text ruler = new Text();
  private final Map<TableColumn<R, ?>, Function<R, String>> texts = new LinkedHashMap<>();
  private BiConsumer<R, CopyMenu> rowMenu = (_, _) -> {};
  private boolean isSharingDue;

  /** Wraps the rows without copying them, so a lazy list stays lazy. */
  public DenseTable(String accessibleName, List<R> rows) {
    setAccessibleText(accessibleName);
    getStyleClass().add("edge-to-edge");
    setColumnResizePolicy(shares);
    setFixedCellSize(28);
    setPlaceholder(Texts.muted("None"));
    setItems(new SortableRows<>(rows));
    VBox.setVgrow(this, Priority.ALWAYS);
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          R row = getSelectionModel().getSelectedItem();
          if (COPY.match(event) && row != null) {
            CopyMenu.toClipboard(textOf(row));
          }
        });
  }

  public final DenseTable<R> text(String title, double width, Function<R, String> text) {
    return textColumn(title, width, text, Comparator.comparing(text));
  }

  /** A column of values, ids or paths. */
  public final DenseTable<R> mono(String title, double width, Function<R, String> text) {
    return textColumn(title, width, text, Comparator.comparing(text), "mono-column");
  }

  /** A right-aligned column that sorts by a number. */
  public final DenseTable<R> number(
      String title, double width, Function<R, String> text, ToLongFunction<R> order) {
    return textColumn(title, width, text, Comparator.comparingLong(order), "number-column");
  }

  /** A column of counts, any of which may be unknown. */
  public final DenseTable<R> count(String title, double width, Function<R, OptionalLong> count) {
    return number(
        title, width, count.andThen(ShortText::count), row -> count.apply(row).orElse(-1));
  }

  /** A column of chips, links or drawings. */
  public final DenseTable<R> node(
      String title, double width, Function<R, ? extends @Nullable Node> content) {
    column(title, width, (cell, row) -> cell.setGraphic(content.apply(row))).setSortable(false);
    return this;
  }

  /** Adds to the right-click menu of each row. */
  public final DenseTable<R> menu(BiConsumer<R, CopyMenu> fill) {
    rowMenu = fill;
    return this;
  }

  /** What a double click or Enter does to a row. */
  public final DenseTable<R> onOpen(Consumer<R> open) {
    setRowFactory(
        _ -> {
          TableRow<R> row = new TableRow<>();
          row.setOnMouseClicked(
              event -> {
                if (event.getClickCount() == 2 && !row.isEmpty()) {
                  open.accept(row.getItem());
                }
              });
          return row;
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER && isFocused() && !getSelectionModel().isEmpty()) {
            open.accept(getSelectionModel().getSelectedItem());
          }
        });
    return this;
  }

  /** Makes the table as tall as its rows, up to a limit, for a page that scrolls as a whole. */
  public final DenseTable<R> fitRows(int most) {
    setPrefHeight(getFixedCellSize() * (Math.clamp(getItems().size(), 1, most) + 1) + 4);
    setMinHeight(USE_PREF_SIZE);
    VBox.setVgrow(this, Priority.NEVER);
    return this;
  }

  private DenseTable<R> textColumn(
      String title,
      double width,
      Function<R, String> text,
      Comparator<R> order,
      String... styleClasses) {
    TableColumn<R, R> column =
        column(title, width, (cell, row) -> cell.setText(VisibleText.line(text.apply(row))));
    column.setComparator(order);
    column.getStyleClass().addAll(styleClasses);
    texts.put(column, text);
    return this;
  }

  private TableColumn<R, R> column(
      String title, double width, BiConsumer<TableCell<R, R>, R> fill) {
    TableColumn<R, R> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setMinWidth(Math.min(width, 48));
    column.setReorderable(false);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
    column.setCellFactory(_ -> new Cell(fill));
    getColumns().add(column);
    return column;
  }

  /** Widths that change while a row is being laid out would leave that row's cells misplaced. */
  private void shareAfterLayout() {
    Scene scene = getScene();
    if (scene == null || isSharingDue) {
      return;
    }
    isSharingDue = true;
    scene.addPostLayoutPulseListener(
        new Runnable() {
          @Override
          public void run() {
            scene.removePostLayoutPulseListener(this);
            isSharingDue = false;
            getColumnResizePolicy().call(new ResizeFeatures<>(DenseTable.this, null, 0.0));
            layout();
          }
        });
    Platform.requestNextPulse();
  }

  private String textOf(R row) {
    return texts.entrySet().stream()
        .map(
            column ->
                column.getKey().getStyleClass().contains("number-column")
                    ? column.getValue().apply(row)
                    : SpreadsheetText.inert(column.getValue().apply(row)))
        .collect(Collectors.joining("\t"));
  }

  private final class Cell extends TableCell<R, R> {
    private final BiConsumer<TableCell<R, R>, R> fill;

    Cell(BiConsumer<TableCell<R, R>, R> fill) {
      this.fill = fill;
      CopyMenu.on(this, this::fillMenu);
    }

    @Override
    protected void updateItem(@Nullable R row, boolean empty) {
      super.updateItem(row, empty);
      setText(null);
      setGraphic(null);
      if (!empty && row != null) {
        fill.accept(this, row);
      }
    }

    @Override
    protected void layoutChildren() {
      super.layoutChildren();
      if (!isEmpty()
          && getIndex() < ROWS_MEASURED
          && shares.need(getTableColumn(), wantedWidth())) {
        shareAfterLayout();
      }
    }

    private double wantedWidth() {
      double content =
          getGraphic() == null ? widthOf(getText(), getFont()) : getGraphic().prefWidth(-1);
      double heading = widthOf(getTableColumn().getText(), Fonts.text(HEADING_SIZE));
      return Math.max(content, heading) + snappedLeftInset() + snappedRightInset() + 3;
    }

    private double widthOf(@Nullable String text, Font font) {
      ruler.setFont(font);
      ruler.setText(text);
      return ruler.getLayoutBounds().getWidth();
    }

    private void fillMenu(CopyMenu menu) {
      if (!isEmpty()) {
        Function<R, String> text = texts.get(getTableColumn());
        if (text != null) {
          menu.copy("Copy", text.apply(getItem()));
        }
        rowMenu.accept(getItem(), menu.copy("Copy row", textOf(getItem())));
      }
    }
  }
}
