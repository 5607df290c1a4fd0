package dev.icekeel.viewers.explore;

import dev.icekeel.table.io.Damage;
import dev.icekeel.viewers.explore.node.DamageNode;
import dev.icekeel.viewers.explore.node.RowAppearance;
import dev.icekeel.viewers.explore.node.TreeNode;
import dev.icekeel.viewers.theme.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A row's icon, name, chips and mark. Where room is short, notes go and then the name is cut. */
final class NameCell extends TreeTableCell<TreeNode, TreeNode> {
  static final PseudoClass DIMMED = PseudoClass.getPseudoClass("dimmed");

  private static final double ARROW = 28;
  private static final double INDENT = 14;

  private final TreeDamage treeDamage;
  private final List<Label> notes = new ArrayList<>();
  private final HBox line = new HBox();
  private final NameParts parts = new NameParts();
  private final InvalidationListener redraw = _ -> show(isEmpty() ? null : getItem());
  private String hint = "";
  private int emptyFigures;

  NameCell(TreeDamage treeDamage) {
    this.treeDamage = treeDamage;
    line.getStyleClass().add("tree-line");
    setGraphic(line);
    treeDamage.changes().addListener(new WeakInvalidationListener(redraw));
    setOnMouseEntered(_ -> setTooltip(hint.isEmpty() ? null : new Tooltip(hint)));
  }

  @Override
  protected void updateItem(@Nullable TreeNode node, boolean empty) {
    super.updateItem(node, empty);
    show(empty ? null : node);
  }

  private void show(@Nullable TreeNode node) {
    line.setVisible(node != null);
    hint = "";
    if (node == null) {
      return;
    }
    RowAppearance appearance = node.appearance();
    Optional<Damage> whyAbsent = treeDamage.whyAbsent(node);
    List<Node> wanted = new ArrayList<>(List.of(parts.icon(appearance.kind())));
    emptyFigures =
        (int) Stream.of(appearance.rows(), appearance.size()).takeWhile(String::isEmpty).count();
    notes.forEach(note -> setShown(note, true));
    notes.clear();
    for (RowAppearance.Part part : appearance.parts()) {
      if (whyAbsent.isEmpty() || part.style() != RowAppearance.Style.CHIP) {
        Label label = parts.label(part, wanted);
        wanted.add(label);
        if (part.style() == RowAppearance.Style.MUTED && appearance.parts().size() > 1) {
          notes.add(label);
        }
      }
    }
    if (whyAbsent.isPresent()) {
      var word =
          new RowAppearance.Part(
              RowAppearance.Style.CHIP, DamageNode.word(whyAbsent.get()), Tone.DANGER);
      wanted.add(parts.label(word, wanted));
    } else {
      treeDamage.mark(node).filter(_ -> !isMarkedBelow()).map(parts::icon).ifPresent(wanted::add);
    }
    arrange(wanted);
    hint = whyAbsent.map(Damage::message).orElse(appearance.hint());
    setAccessibleText(
        appearance.kind().title()
            + " "
            + appearance.text()
            + whyAbsent.map(damage -> " " + DamageNode.word(damage)).orElse(""));
    setAccessibleHelp(hint);
    pseudoClassStateChanged(DIMMED, appearance.dimmed());
    requestLayout();
  }

  /** Leaves in place what is there already, which would otherwise be styled again. */
  private void arrange(List<Node> wanted) {
    ObservableList<Node> children = line.getChildren();
    children.retainAll(wanted);
    for (int i = 0; i < wanted.size(); i++) {
      if (children.indexOf(wanted.get(i)) != i) {
        children.remove(wanted.get(i));
        children.add(i, wanted.get(i));
      }
    }
  }

  private static void setShown(Label note, boolean shown) {
    note.setManaged(shown);
    note.setVisible(shown);
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    // The skin indents a leaf too little at times, and never shrinks a graphic.
    double left =
        ARROW
            + INDENT
                * getTreeTableView().getTreeItemLevel(getTreeTableView().getTreeItem(getIndex()));
    setClip(null);
    double room = Math.max(0, getWidth() - left + spareWidth());
    double wanted =
        line.getChildren().stream()
            .mapToDouble(part -> snapSizeX(part.prefWidth(-1)) + line.getSpacing())
            .sum();
    notes.forEach(note -> setShown(note, wanted <= room + line.getSpacing()));
    line.resizeRelocate(left, 0, room, getHeight());
  }

  /** The width of the figures' columns that this row leaves empty. */
  private double spareWidth() {
    return getTreeTableView().getColumns().stream()
        .skip(1)
        .limit(emptyFigures)
        .mapToDouble(TreeTableColumn::getWidth)
        .sum();
  }

  /** An open row leaves the mark to the row under it that has earned it. */
  private boolean isMarkedBelow() {
    TreeItem<TreeNode> item = getTreeTableView().getTreeItem(getIndex());
    return item != null
        && item.isExpanded()
        && item.getChildren().stream()
            .anyMatch(
                child ->
                    child.getValue() instanceof DamageNode
                        || treeDamage.mark(child.getValue()).isPresent());
  }
}
