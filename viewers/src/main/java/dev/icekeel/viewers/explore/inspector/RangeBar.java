package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.viewers.explore.facts.ColumnRanges;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;

/** One file's range of a column, drawn within the range of many. */
final class RangeBar extends Region {
  private static final double THICKNESS = 8;

  private final Region span = new Region();
  private final double from;
  private final double to;

  RangeBar(ColumnRanges.Range own, ColumnRanges.Range whole) {
    boolean all =
        SqlOrder.compare(own.lower(), whole.lower()) <= 0
            && SqlOrder.compare(own.upper(), whole.upper()) >= 0;
    from = all ? 0 : whole.fractionOf(own.lower());
    to = all ? 1 : whole.fractionOf(own.upper());
    String text =
        own.lower().text()
            + " to "
            + own.upper().text()
            + "\nwithin "
            + whole.lower().text()
            + " to "
            + whole.upper().text();
    setAccessibleText(text);
    setOnMouseEntered(
        _ -> {
          Tooltip.install(this, new Tooltip(text));
          setOnMouseEntered(null);
        });
    getStyleClass().add("range-bar");
    span.getStyleClass().add("span");
    getChildren().add(span);
    setMinSize(0, THICKNESS);
    setPrefSize(100, THICKNESS);
    setMaxHeight(THICKNESS);
    setVisible(!Double.isNaN(from + to));
  }

  @Override
  protected void layoutChildren() {
    double travel = getWidth() - THICKNESS;
    span.resizeRelocate(from * travel, 0, (to - from) * travel + THICKNESS, THICKNESS);
  }
}
