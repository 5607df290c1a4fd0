package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.ResultColumn;
import java.util.List;

/**
 * The part of a grid that is visible, across its width.
 *
 * @param gutter the width of the row numbers
 * @param scrolled how far the columns have moved to the left
 * @param notesStart where the notes begin; the full width if there are none
 */
record GridViewport(
    List<ResultColumn> columns,
    ColumnWidths widths,
    double gutter,
    double scrolled,
    double notesStart,
    double width) {
  int firstColumn() {
    return widths.at(scrolled);
  }

  /** One past the last visible column. */
  int endColumn() {
    return Math.min(columns.size(), columnAt(notesStart) + 1);
  }

  double x(int column) {
    return gutter + widths.start(column) - scrolled;
  }

  int columnAt(double x) {
    return widths.at(x - gutter + scrolled);
  }
}
