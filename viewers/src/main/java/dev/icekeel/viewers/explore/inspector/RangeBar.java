package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;

/** One file's range of a column, drawn within the range of many. */
final class RangeBar extends Region {
  private static final double THICKNESS = 8;

  private final Region span = new Region();
  private final double from;
  private final double to;

  RangeBar(Range own, Range whole) {
    boolean all =
        SqlOrder.compare(own.least(), whole.least()) <= 0
            && SqlOrder.compare(own.greatest(), whole.greatest()) >= 0;
    from = all ? 0 : whole.fractionOf(own.least());
    to = all ? 1 : whole.fractionOf(own.greatest());
    String text = own.text() + "\nwithin " + whole.text();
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
