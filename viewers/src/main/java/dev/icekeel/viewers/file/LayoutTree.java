package dev.icekeel.viewers.file;

import dev.icekeel.table.file.FilePart;
import dev.icekeel.viewers.widget.VisibleText;
import java.util.List;
import java.util.function.Function;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableView;
import org.jspecify.annotations.Nullable;

/** The parts of a file as a tree, with their offsets and lengths. */
final class LayoutTree extends TreeTableView<FilePart> {
  private final List<FilePart> layout;

  LayoutTree(List<FilePart> layout) {
    super(new TreeItem<>());
    this.layout = layout;
    getRoot().getChildren().setAll(layout.stream().map(PartItem::new).toList());
    if (layout.size() == 1) {
      getRoot().getChildren().getFirst().setExpanded(true);
    }
    setShowRoot(false);
    setFixedCellSize(28);
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    setAccessibleText("Parts of the file");
    getStyleClass().add("edge-to-edge");
    column("Part", 230, FilePart::name);
    column("Holds", 170, FilePart::detail).getStyleClass().add("muted-column");
    column("Offset", 90, part -> Long.toString(part.range().offset()))
        .getStyleClass()
        .addAll("number-column", "mono-column");
    column("Length", 90, part -> Long.toString(part.range().length()))
        .getStyleClass()
        .addAll("number-column", "mono-column");
  }

  /** Selects the innermost part that holds an offset. */
  void reveal(long offset) {
    TreeItem<FilePart> item = getRoot();
    List<FilePart> siblings = layout;
    for (FilePart part : FilePart.pathTo(layout, offset)) {
      item.setExpanded(true);
      item = item.getChildren().get(siblings.indexOf(part));
      siblings = part.children();
    }
    getSelectionModel().select(item);
    scrollTo(Math.max(0, getRow(item) - 2));
  }

  /** Makes its children when it is first opened: a wide file has a million parts. */
  private static final class PartItem extends TreeItem<FilePart> {
    PartItem(FilePart part) {
      super(part);
      expandedProperty()
          .subscribe(
              (_, _) -> {
                if (getChildren().isEmpty()) {
                  getChildren().setAll(part.children().stream().map(PartItem::new).toList());
                }
              });
    }

    @Override
    public boolean isLeaf() {
      return getValue().children().isEmpty();
    }
  }

  private TreeTableColumn<FilePart, FilePart> column(
      String title, double width, Function<FilePart, String> text) {
    boolean first = getColumns().isEmpty();
    var column = new TreeTableColumn<FilePart, FilePart>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(cell -> cell.getValue().valueProperty());
    column.setCellFactory(
        _ ->
            new TreeTableCell<>() {
              @Override
              protected void updateItem(@Nullable FilePart part, boolean empty) {
                super.updateItem(part, empty);
                setText(part == null ? null : VisibleText.line(text.apply(part)));
                setGraphic(
                    part != null && first ? PartTones.swatch(PartTones.of(part.role())) : null);
              }
            });
    getColumns().add(column);
    return column;
  }
}
