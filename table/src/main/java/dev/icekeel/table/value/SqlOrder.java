package dev.icekeel.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.OptionalInt;

/** Orders values as SQL does: NaN above every number, -0.0 equal to 0, text by code point. */
public final class SqlOrder {
  private SqlOrder() {}

  /** Whether the two are of one kind that has an order. */
  public static boolean comparable(Value a, Value b) {
    return tryCompare(a, b).isPresent();
  }

  /** Compares two values that are {@link #comparable}. */
  public static int compare(Value a, Value b) {
    return tryCompare(a, b)
        .orElseThrow(() -> new IllegalArgumentException("No order between " + a + " and " + b));
  }

  public static boolean isNaN(Value value) {
    return isFloating(value) && Double.isNaN(floating(value));
  }

  /** Where a value lies on a number line, roughly: for drawing ranges, never for deciding. */
  public static double magnitude(Value value) {
    return switch (value) {
      case Value.Bool v -> v.value() ? 1 : 0;
      case Value.Integral v -> (double) v.value();
      case Value.Float32 v -> v.value();
      case Value.Float64 v -> v.value();
      case Value.Decimal v -> v.value().doubleValue();
      case Value.Date v -> v.days();
      case Value.Time v -> (double) v.micros();
      case Value.Timestamp v -> (double) v.ticks();
      case Value.Text v -> leadingBytes(v.value().getBytes(UTF_8));
      case Value.Uuid v -> (double) (v.value().getMostSignificantBits() >>> 1);
      case Value.Binary v -> leadingBytes(v.value().toArray());
      case Value.Point v -> v.x();
      case Value.Variant _ -> Double.NaN;
    };
  }

  static OptionalInt tryCompare(Value a, Value b) {
    if (isFloating(a) && isFloating(b)) {
      // Adding zero turns -0.0 into 0.0.
      return OptionalInt.of(Double.compare(floating(a) + 0.0, floating(b) + 0.0));
    }
    return switch (a) {
      case Value.Bool x when b instanceof Value.Bool y ->
          OptionalInt.of(Boolean.compare(x.value(), y.value()));
      case Value.Integral x when b instanceof Value.Integral y ->
          OptionalInt.of(Long.compare(x.value(), y.value()));
      case Value.Decimal x when b instanceof Value.Decimal y ->
          OptionalInt.of(x.value().compareTo(y.value()));
      case Value.Date x when b instanceof Value.Date y ->
          OptionalInt.of(Integer.compare(x.days(), y.days()));
      case Value.Time x when b instanceof Value.Time y ->
          OptionalInt.of(Long.compare(x.micros(), y.micros()));
      case Value.Timestamp x when b instanceof Value.Timestamp y && x.utc() == y.utc() ->
          OptionalInt.of(
              x.nanos() == y.nanos()
                  ? Long.compare(x.ticks(), y.ticks())
                  : x.instant().compareTo(y.instant()));
      case Value.Text x when b instanceof Value.Text y ->
          OptionalInt.of(byCodePoint(x.value(), y.value()));
      case Value.Uuid x when b instanceof Value.Uuid y ->
          OptionalInt.of(x.text().compareTo(y.text()));
      case Value.Binary x when b instanceof Value.Binary y ->
          OptionalInt.of(x.value().compareTo(y.value()));
      default -> OptionalInt.empty();
    };
  }

  /**
   * Compares texts by code point. Java's own order puts characters beyond U+FFFF before those just
   * below it.
   */
  private static int byCodePoint(String a, String b) {
    for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  private static boolean isFloating(Value value) {
    return value instanceof Value.Float32 || value instanceof Value.Float64;
  }

  private static double floating(Value value) {
    return value instanceof Value.Float32 single ? single.value() : ((Value.Float64) value).value();
  }

  private static double leadingBytes(byte[] bytes) {
    return new BigInteger(1, Arrays.copyOf(bytes, 8)).doubleValue();
  }
}
