package dev.icekeel.diagnose.layout;

import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Places values from 0 to 1: by distance where that means something, else evenly in their order.
 */
public final class ValueAxis {
  private final List<Value> values;
  private final double start;
  private final double length;

  /** Takes the ranges whose ends will be placed: at least one. */
  public ValueAxis(Stream<Range> ranges) {
    Set<Value> ends = new TreeSet<>(SqlOrder::compare);
    ranges.forEach(range -> ends.addAll(List.of(range.least(), range.greatest())));
    values = List.copyOf(ends);
    start = SqlOrder.magnitude(values.getFirst());
    length = SqlOrder.magnitude(values.getLast()) - start;
  }

  /** False for text and bytes, around an infinity, and where doubles are too coarse. */
  public boolean isToScale() {
    Value first = values.getFirst();
    return !(first instanceof Value.Text || first instanceof Value.Binary)
        && Double.isFinite(length)
        && (values.size() == 1 || length > 1000 * Math.ulp(start));
  }

  public double place(Value value) {
    if (values.size() == 1) {
      return 0.5;
    }
    return isToScale()
        ? (SqlOrder.magnitude(value) - start) / length
        : Collections.binarySearch(values, value, SqlOrder::compare) / (values.size() - 1.0);
  }

  /** The end of a range that lies nearest to a place. */
  public Value nearest(double place) {
    return Collections.min(
        values, Comparator.comparingDouble(value -> Math.abs(place(value) - place)));
  }
}
