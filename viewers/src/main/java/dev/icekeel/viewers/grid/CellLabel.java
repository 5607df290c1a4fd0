package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.Cell;
import java.util.Objects;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;

/** One value. */
final class CellLabel extends Label {
  private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");
  private static final PseudoClass NUMBER = PseudoClass.getPseudoClass("number");
  private static final PseudoClass NESTED = PseudoClass.getPseudoClass("nested");
  private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
  private static final PseudoClass FOCUSED_CELL = PseudoClass.getPseudoClass("lead");

  private @Nullable Cell shown;
  private boolean restyled;

  CellLabel() {
    getStyleClass().add("grid-cell");
    setOnMouseEntered(_ -> setTooltip(isTextTruncated() ? wrapped(getText()) : null));
  }

  static Tooltip wrapped(String text) {
    Tooltip tooltip = new Tooltip(text);
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(520);
    return tooltip;
  }

  /** Takes null for a value that is still on its way. */
  void show(
      @Nullable Cell value,
      boolean number,
      boolean changed,
      boolean selected,
      boolean focusedCell) {
    if (!Objects.equals(value, shown)) {
      shown = value;
      setText(value == null ? "" : CellText.of(value));
    }
    restyled = false;
    state(NULL, value instanceof Cell.Null);
    state(NESTED, value != null && !value.isNull() && !(value instanceof Cell.Scalar));
    state(NUMBER, number);
    state(CHANGED, changed);
    state(SELECTED, selected);
    state(FOCUSED_CELL, focusedCell);
    if (restyled) {
      // Cells are filled after the frame's CSS pass, and would show the last value's style.
      applyCss();
    }
  }

  private void state(PseudoClass state, boolean active) {
    restyled |= getPseudoClassStates().contains(state) != active;
    pseudoClassStateChanged(state, active);
  }
}
