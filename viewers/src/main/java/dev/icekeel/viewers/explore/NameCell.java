package dev.icekeel.viewers.explore;

import dev.icekeel.table.io.Damage;
import dev.icekeel.viewers.explore.node.DamageNode;
import dev.icekeel.viewers.explore.node.Look;
import dev.icekeel.viewers.explore.node.TreeNode;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Chip;
import dev.icekeel.viewers.widget.Texts;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A row's icon, name, chips and mark. Where room is short, the name is cut. */
final class NameCell extends TreeTableCell<TreeNode, TreeNode> {
  static final PseudoClass DIMMED = PseudoClass.getPseudoClass("dimmed");

  private final Faults faults;
  private final HBox line = new HBox();
  private String hint = "";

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
    look.parts().stream()
        .filter(part -> absence.isEmpty() || part.voice() != Look.Voice.CHIP)
        .map(NameCell::label)
        .forEach(line.getChildren()::add);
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
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    line.resize(
        Math.min(line.prefWidth(-1), Math.max(0, getWidth() - line.getLayoutX())),
        line.getHeight());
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
    String text = part.text().replace('\n', '↵');
    Label label =
        switch (part.voice()) {
          case STRONG -> Texts.strong(text);
          case NAME -> Texts.plain(text);
          case MUTED -> Texts.muted(text);
          case ID -> Texts.styled(text, "mono", "muted");
          case CHIP -> new Chip(text, part.tone());
        };
    label.setEllipsisString("…");
    if (part.voice() != Look.Voice.NAME && text.length() <= 13) {
      label.setMinWidth(USE_PREF_SIZE);
    }
    return label;
  }
}
