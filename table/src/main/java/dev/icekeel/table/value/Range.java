package dev.icekeel.table.value;

import java.util.Optional;
import org.apache.iceberg.types.Type;

/** The least and the greatest of some values, either of which may be unknown. */
public record Range(Optional<Value> lower, Optional<Value> upper) {
  public static final Range UNKNOWN = new Range(Optional.empty(), Optional.empty());

  public static Range between(Value lower, Value upper) {
    return new Range(Optional.of(lower), Optional.of(upper));
  }

  /** Decodes stored bounds. An end is unknown if its bound is absent, malformed or NaN. */
  public static Range decode(Type type, Optional<Bytes> lower, Optional<Bytes> upper) {
    return of(
        lower.map(bytes -> Bound.decode(type, bytes)),
        upper.map(bytes -> Bound.decode(type, bytes)));
  }

  /** Like {@link #decode}, for bounds that are decoded already. */
  public static Range of(Optional<Bound> lower, Optional<Bound> upper) {
    return new Range(usable(lower), usable(upper));
  }

  /** This range, if both ends are known, have an order and are in that order. */
  public Optional<Range> ifClosed() {
    boolean isClosed =
        lower.isPresent()
            && upper.isPresent()
            && SqlOrder.comparable(least(), greatest())
            && SqlOrder.compare(least(), greatest()) <= 0;
    return isClosed ? Optional.of(this) : Optional.empty();
  }

  /** The lower end of a closed range. */
  public Value least() {
    return lower.orElseThrow();
  }

  /** The upper end of a closed range. */
  public Value greatest() {
    return upper.orElseThrow();
  }

  /** The smallest range that holds two closed ones. */
  public Range span(Range other) {
    return new Range(
        SqlOrder.compare(least(), other.least()) <= 0 ? lower : other.lower,
        SqlOrder.compare(greatest(), other.greatest()) >= 0 ? upper : other.upper);
  }

  /** Where a value lies in a closed range, from 0 to 1; NaN where values have no distance. */
  public double fractionOf(Value value) {
    if (SqlOrder.compare(value, least()) <= 0) {
      return 0;
    }
    if (SqlOrder.compare(value, greatest()) >= 0) {
      return 1;
    }
    double from = SqlOrder.magnitude(least());
    double length = SqlOrder.magnitude(greatest()) - from;
    return Math.clamp((SqlOrder.magnitude(value) - from) / length, 0, 1);
  }

  public boolean isInverted() {
    return lower.isPresent() && upper.isPresent() && isBelow(upper.get(), lower.get());
  }

  public boolean excludes(Value value) {
    return lower.filter(bound -> isBelow(value, bound)).isPresent()
        || upper.filter(bound -> isBelow(bound, value)).isPresent();
  }

  /** An end of another range that lies outside this one. */
  public Optional<Value> endOutside(Range other) {
    return other.lower.filter(this::excludes).or(() -> other.upper.filter(this::excludes));
  }

  /** As in "3 to 17". */
  public String text() {
    return lower.map(Value::text).orElse("(none)")
        + " to "
        + upper.map(Value::text).orElse("(none)");
  }

  /** False where there is no agreed order: Iceberg Java sorts UUIDs as signed, others as bytes. */
  public static boolean isBelow(Value one, Value other) {
    return !(one instanceof Value.Uuid) && SqlOrder.tryCompare(one, other).orElse(0) < 0;
  }

  private static Optional<Value> usable(Optional<Bound> bound) {
    return bound.flatMap(Bound::decoded).filter(value -> !SqlOrder.isNaN(value));
  }
}
