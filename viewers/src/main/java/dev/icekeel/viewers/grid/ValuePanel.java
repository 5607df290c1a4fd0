package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.Cell;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.IconButton;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.material2.Material2AL;

/** The whole of one value: a tree if it is nested, else its text. */
final class ValuePanel extends VBox {
  private static final int LONGEST = 50_000;
  private static final int LEVELS_OPEN = 2;

  private final Label name = Texts.strong("");
  private final Label type = Texts.muted("");
  private final StackPane content = new StackPane();
  private Optional<GridCell> shown = Optional.empty();

  private record Part(String name, Cell value) {}

  ValuePanel(Runnable close) {
    HBox bar =
        new HBox(
            name,
            type,
            Texts.spacer(),
            new IconButton(Material2AL.CLOSE, "Close the value", close));
    bar.getStyleClass().addAll("view-bar", "grid-header");
    bar.setMinHeight(HeaderLine.HEIGHT);
    bar.setMaxHeight(HeaderLine.HEIGHT);
    setVgrow(content, Priority.ALWAYS);
    content.setMinSize(0, 0);
    getChildren().addAll(bar, content);
    getStyleClass().add("value-panel");
    setMinWidth(160);
  }

  void show(Optional<GridCell> cell) {
    if (cell.isPresent() && cell.equals(shown)) {
      return;
    }
    shown = cell;
    name.setText(cell.map(each -> CellText.oneLine(each.column().name())).orElse(""));
    type.setText(cell.map(ValuePanel::typeAndRow).orElse(""));
    content
        .getChildren()
        .setAll(cell.map(each -> view(each.value())).orElseGet(() -> Texts.muted("Select a cell")));
  }

  private static String typeAndRow(GridCell cell) {
    return CellText.of(cell.column().type()) + " · row " + Quantities.count(cell.rowIndex() + 1);
  }

  private static Node view(Cell value) {
    if (value.isNull()) {
      return Texts.absent("NULL");
    } else if (value instanceof Cell.Scalar(_, String text)) {
      return text.isEmpty() ? Texts.absent("empty") : text(text);
    }
    TreeView<Part> tree = new TreeView<>(item(new Part("", value), 0));
    tree.setShowRoot(parts(value).isEmpty());
    tree.setFixedCellSize(RowLine.HEIGHT);
    tree.setCellFactory(_ -> new PartCell());
    tree.getStyleClass().add("edge-to-edge");
    tree.setAccessibleText("The parts of the value");
    return tree;
  }

  private static Node text(String text) {
    TextArea area =
        new TextArea(
            text.length() <= LONGEST
                ? text
                : text.substring(0, LONGEST)
                    + "\n\n… and "
                    + Quantities.count(text.length() - LONGEST, "more character")
                    + ". Copy the cell for all of them.");
    area.setEditable(false);
    area.setWrapText(true);
    area.getStyleClass().add("mono");
    area.setAccessibleHelp("The whole value");
    return area;
  }

  private static TreeItem<Part> item(Part part, int level) {
    TreeItem<Part> item = new TreeItem<>(part);
    item.getChildren()
        .setAll(parts(part.value()).stream().map(each -> item(each, level + 1)).toList());
    item.setExpanded(level <= LEVELS_OPEN);
    return item;
  }

  private static List<Part> parts(Cell value) {
    return switch (value) {
      case Cell.Null _, Cell.Scalar _ -> List.of();
      case Cell.Struct(List<Cell.Field> fields) ->
          fields.stream().map(field -> new Part(field.name(), field.value())).toList();
      case Cell.MapOf(List<Cell.Entry> entries) ->
          entries.stream().map(entry -> new Part(entry.key().text(), entry.value())).toList();
      case Cell.ListOf(List<Cell> elements) ->
          IntStream.range(0, elements.size())
              .mapToObj(i -> new Part("[" + (i + 1) + "]", elements.get(i)))
              .toList();
    };
  }

  private static final class PartCell extends TreeCell<Part> {
    PartCell() {
      CopyMenu.on(
          this,
          menu -> {
            if (!isEmpty()) {
              menu.copy("Copy", CopiedText.of(getItem().value()));
            }
          });
    }

    @Override
    protected void updateItem(@Nullable Part part, boolean empty) {
      super.updateItem(part, empty);
      setGraphic(null);
      if (part != null && !empty) {
        Label value = summary(part.value());
        HBox line = new HBox(8, Texts.muted(CellText.oneLine(part.name())), value);
        line.setAlignment(Pos.CENTER_LEFT);
        setGraphic(line);
        setAccessibleText(part.name() + ": " + value.getText());
      }
    }

    private static Label summary(Cell value) {
      return switch (value) {
        case Cell.Null _ -> Texts.absent("NULL");
        case Cell.Scalar _ -> Texts.mono(CellText.of(value));
        case Cell.Struct struct -> Texts.absent(Quantities.count(struct.fields().size(), "field"));
        case Cell.ListOf list -> Texts.absent(Quantities.count(list.elements().size(), "element"));
        case Cell.MapOf map -> Texts.absent(Quantities.count(map.entries().size(), "key"));
      };
    }
  }
}
