package dev.icekeel.viewers.explore;

import dev.icekeel.table.Table;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.node.DamageNode;
import dev.icekeel.viewers.explore.node.EarlierMetadataNode;
import dev.icekeel.viewers.explore.node.FileNode;
import dev.icekeel.viewers.explore.node.RootNode;
import dev.icekeel.viewers.explore.node.RowAppearance;
import dev.icekeel.viewers.explore.node.SnapshotNode;
import dev.icekeel.viewers.explore.node.TreeNode;
import dev.icekeel.viewers.session.SnapshotQueries;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableRow;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;

/** The tree's three columns, and what a click, Enter or a right-click does on a row. */
final class TreeColumns {
  private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");

  private TreeColumns() {}

  static void install(TreeTableView<TreeNode> tree, TreeDamage treeDamage, TableSession session) {
    TreeTableColumn<TreeNode, TreeNode> name = column("Name", () -> new NameCell(treeDamage));
    TreeTableColumn<TreeNode, TreeNode> rows = figures("Rows", RowAppearance::rows);
    TreeTableColumn<TreeNode, TreeNode> size = figures("Size", RowAppearance::size);
    fix(size, 64);
    session
        .table()
        .subscribe(
            table -> fix(rows, 24 + 7.6 * Math.max(4, Quantities.count(mostRows(table)).length())));
    tree.getColumns().addAll(List.of(name, rows, size));
    tree.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_FLEX_NEXT_COLUMN);
    tree.setFixedCellSize(28);
    tree.setPlaceholder(Texts.muted("Reading…"));
    tree.setRowFactory(_ -> row(session));
    tree.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          TreeItem<TreeNode> item = tree.getSelectionModel().getSelectedItem();
          if (item != null && event.getCode() == KeyCode.ENTER) {
            event.consume();
            item.setExpanded(!item.isLeaf() && !item.isExpanded());
            enter(item.getValue(), session);
          } else if (item != null && COPY.match(event)) {
            CopyMenu.toClipboard(
                pathOf(item.getValue()).orElseGet(item.getValue().appearance()::text));
          }
        });
  }

  private static long mostRows(Table table) {
    return table.metadata().snapshots().inOrder().stream()
        .mapToLong(snapshot -> snapshot.counter("total-records").orElse(100_000_000))
        .max()
        .orElse(0);
  }

  private static void fix(TreeTableColumn<TreeNode, TreeNode> column, double width) {
    column.setMinWidth(width);
    column.setMaxWidth(width);
  }

  private static TreeTableRow<TreeNode> row(TableSession session) {
    TreeTableRow<TreeNode> row =
        new TreeTableRow<>() {
          // A rebuilt tree has equal nodes in new items, and the arrow follows the item.
          @Override
          protected boolean isItemChanged(@Nullable TreeNode before, @Nullable TreeNode now) {
            return super.isItemChanged(before, now)
                || !Objects.equals(getTreeItem(), getTreeTableView().getTreeItem(getIndex()));
          }
        };
    row.setOnMouseClicked(
        event -> {
          // A snapshot takes one click: the second of a double click would land on another row.
          if (!row.isEmpty()
              && event.getButton() == MouseButton.PRIMARY
              && event.getClickCount() == (row.getItem() instanceof SnapshotNode ? 1 : 2)) {
            enter(row.getItem(), session);
          }
        });
    return CopyMenu.on(
        row,
        menu -> {
          if (!row.isEmpty()) {
            fillMenu(row.getItem(), menu, session);
          }
        });
  }

  private static void enter(TreeNode node, TableSession session) {
    if (node instanceof SnapshotNode snapshot && !snapshot.isSelected()) {
      session.goTo(snapshot.address());
    } else if (node instanceof EarlierMetadataNode earlier) {
      session.openMetadataFile(earlier.entry().file());
    }
  }

  private static void fillMenu(TreeNode node, CopyMenu menu, TableSession session) {
    pathOf(node)
        .ifPresent(path -> menu.copy("Copy name", FileNames.of(path)).copy("Copy path", path));
    if (node instanceof SnapshotNode snapshot) {
      menu.copy("Copy snapshot id", Long.toString(snapshot.snapshot().id()));
      SnapshotQueries.addTo(menu, session, snapshot.snapshot());
    } else if (node instanceof EarlierMetadataNode) {
      menu.action("Open", () -> enter(node, session));
    }
  }

  private static Optional<String> pathOf(TreeNode node) {
    return switch (node) {
      case RootNode root -> Optional.of(root.state().table().metadataFile().path());
      case EarlierMetadataNode earlier -> Optional.of(earlier.entry().file());
      case FileNode file -> Optional.of(file.entry().file().path());
      case DamageNode damage -> Optional.of(damage.damage().file());
      default -> node.requiredFile();
    };
  }

  private static TreeTableColumn<TreeNode, TreeNode> figures(
      String title, Function<RowAppearance, String> text) {
    TreeTableColumn<TreeNode, TreeNode> column = column(title, () -> new FigureCell(text));

    column.getStyleClass().addAll("number-column", title.toLowerCase(Locale.ROOT) + "-column");
    return column;
  }

  private static TreeTableColumn<TreeNode, TreeNode> column(
      String title, Supplier<TreeTableCell<TreeNode, TreeNode>> cells) {
    TreeTableColumn<TreeNode, TreeNode> column = new TreeTableColumn<>(title);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue().getValue()));
    column.setCellFactory(_ -> cells.get());
    column.setSortable(false);
    column.setReorderable(false);
    return column;
  }

  private static final class FigureCell extends TreeTableCell<TreeNode, TreeNode> {
    private final Function<RowAppearance, String> figure;

    FigureCell(Function<RowAppearance, String> figure) {
      this.figure = figure;
    }

    @Override
    protected void updateItem(@Nullable TreeNode node, boolean empty) {
      super.updateItem(node, empty);
      RowAppearance appearance = empty || node == null ? null : node.appearance();
      setText(appearance == null ? null : figure.apply(appearance));
      pseudoClassStateChanged(NameCell.DIMMED, appearance != null && appearance.dimmed());
    }
  }
}
