package dev.icekeel.viewers.explore;

import dev.icekeel.table.io.Damage;
import dev.icekeel.viewers.explore.node.DamageNode;
import dev.icekeel.viewers.explore.node.Look;
import dev.icekeel.viewers.explore.node.TreeNode;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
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

  private final Faults faults;
  private final List<Label> notes = new ArrayList<>();
  private final HBox line = new HBox();
  private String hint = "";
  private int emptyFigures;

  NameCell(Faults faults) {
    this.faults = faults;
    line.getStyleClass().add("tree-line");
    setOnMouseEntered(_ -> setTooltip(hint.isEmpty() ? null : new Tooltip(hint)));
  }

  @Override
  protected void updateItem(@Nullable TreeNode node, boolean empty) {
    super.updateItem(node, empty);
    setGraphic(null);
    hint = "";
    if (empty || node == null) {
      return;
    }
    Look look = node.look();
    Optional<Damage> absence = faults.absence(node);
    line.getChildren().setAll(look.kind().icon());
    emptyFigures = (int) Stream.of(look.rows(), look.size()).takeWhile(String::isEmpty).count();
    notes.clear();
    for (Look.Part part : look.parts()) {
      if (absence.isEmpty() || part.voice() != Look.Voice.CHIP) {
        Label label = label(part);
        line.getChildren().add(label);
        if (part.voice() == Look.Voice.MUTED && look.parts().size() > 1) {
          notes.add(label);
        }
      }
    }
    if (absence.isPresent()) {
      line.getChildren().add(new Chip(DamageNode.word(absence.get()), Tone.DANGER));
    } else if (!isMarkedBelow()) {
      faults.mark(node).ifPresent(mark -> line.getChildren().add(mark.icon()));
    }
    hint = absence.map(Damage::message).orElse(look.hint());
    setAccessibleText(
        look.kind().title()
            + " "
            + look.text()
            + absence.map(damage -> " " + DamageNode.word(damage)).orElse(""));
    setAccessibleHelp(hint);
    pseudoClassStateChanged(DIMMED, look.dimmed());
    setGraphic(line);
    requestLayout();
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
    notes.forEach(
        note -> {
          note.setManaged(wanted <= room + line.getSpacing());
          note.setVisible(note.isManaged());
        });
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
                        || faults.mark(child.getValue()).isPresent());
  }

  private static Label label(Look.Part part) {
    String text = part.text();
    Label label =
        switch (part.voice()) {
          case STRONG -> Texts.strong(text);
          case NAME -> Texts.plain(text);
          case MUTED -> Texts.muted(text);
          case ID -> Texts.styled(text, "mono", "muted");
          case CHIP -> new Chip(text, part.tone());
        };
    label.setEllipsisString("…");
    if (text.contains("…")) {
      // The cut then swallows the one that the name already has.
      label.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    }
    if (part.voice() != Look.Voice.NAME && text.length() <= 13) {
      label.setMinWidth(USE_PREF_SIZE);
    }
    return label;
  }
}
