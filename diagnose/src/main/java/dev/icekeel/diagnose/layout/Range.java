package dev.icekeel.diagnose.layout;

import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.Optional;
import org.apache.iceberg.types.Type;

/** The values from a lower to an upper bound. */
public record Range(Value lower, Value upper) {
  /** Empty if a bound is absent or malformed, has no order, is NaN, or the two are inverted. */
  static Optional<Range> of(Type type, Optional<Bytes> lower, Optional<Bytes> upper) {
    return decode(type, lower)
        .flatMap(
            from ->
                decode(type, upper)
                    .filter(to -> SqlOrder.comparable(from, to) && SqlOrder.compare(from, to) <= 0)
                    .map(to -> new Range(from, to)));
  }

  Range span(Range other) {
    return new Range(
        SqlOrder.compare(lower, other.lower) <= 0 ? lower : other.lower,
        SqlOrder.compare(upper, other.upper) >= 0 ? upper : other.upper);
  }

  private static Optional<Value> decode(Type type, Optional<Bytes> bound) {
    return bound
        .flatMap(bytes -> Bound.decode(type, bytes).decoded())
        .filter(value -> !SqlOrder.isNaN(value));
  }
}
