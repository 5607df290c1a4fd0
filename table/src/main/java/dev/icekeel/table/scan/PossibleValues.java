package dev.icekeel.table.scan;

import dev.icekeel.table.scan.Filter.Operator;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * What metadata says of a set of values. Bounds need not be values of the set, and never cover
 * nulls or NaN.
 *
 * @param mayHoldOrdinary whether there may be a value that is neither null nor NaN
 * @param invalid whether bounds were recorded but are not to be believed
 */
record PossibleValues(
    @Nullable Value lower,
    @Nullable Value upper,
    boolean mayHoldOrdinary,
    boolean mayHoldNull,
    boolean mayHoldNaN,
    boolean invalid) {
  static PossibleValues exactly(Optional<Value> value) {
    boolean nan = value.filter(SqlOrder::isNaN).isPresent();
    Value ordinary = nan ? null : value.orElse(null);
    return new PossibleValues(ordinary, ordinary, ordinary != null, value.isEmpty(), nan, false);
  }

  /** Drops both bounds if either is malformed, NaN, or on the wrong side of the other. */
  static PossibleValues between(
      Type type,
      Optional<Bytes> lowerBytes,
      Optional<Bytes> upperBytes,
      boolean mayHoldOrdinary,
      boolean mayHoldNull,
      boolean mayHoldNaN) {
    Range bounds = Range.decode(type, lowerBytes, upperBytes);
    Value lower = bounds.lower().orElse(null);
    Value upper = bounds.upper().orElse(null);
    boolean invalid =
        (lowerBytes.isPresent() && lower == null)
            || (upperBytes.isPresent() && upper == null)
            || (lower != null
                && upper != null
                && SqlOrder.comparable(lower, upper)
                && SqlOrder.compare(lower, upper) > 0);
    boolean floating = type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE;
    boolean bounded = lowerBytes.isPresent() || upperBytes.isPresent();
    return new PossibleValues(
        invalid ? null : lower,
        invalid ? null : upper,
        mayHoldOrdinary || bounded,
        mayHoldNull,
        floating && (mayHoldNaN || invalid),
        invalid);
  }

  boolean mayMatch(Operator operator, List<Value> values) {
    return operator == Operator.IS_NULL
        ? mayHoldNull
        : ordinaryMayMatch(operator, values) || (mayHoldNaN && nanMatches(operator, values));
  }

  boolean ordinaryMayMatch(Operator operator, List<Value> values) {
    return mayHoldOrdinary
        && switch (operator) {
          case IS_NULL -> false;
          case NOT_NULL -> true;
          case IN ->
              values.stream()
                  .anyMatch(
                      value ->
                          !SqlOrder.isNaN(value)
                              && !known(lower, value, order -> order > 0)
                              && !known(upper, value, order -> order < 0));
          case NOT_IN ->
              values.stream()
                  .noneMatch(
                      value ->
                          known(lower, value, order -> order == 0)
                              && known(upper, value, order -> order == 0)
                              && !mayBeCut(value));
          case LESS -> !known(lower, values.getFirst(), order -> order >= 0);
          case AT_MOST -> !known(lower, values.getFirst(), order -> order > 0);
          case GREATER -> !known(upper, values.getFirst(), order -> order <= 0);
          case AT_LEAST -> !known(upper, values.getFirst(), order -> order < 0);
          case STARTS_WITH -> mayStartWith(values.getFirst());
        };
  }

  /** A text or binary bound of the default truncation length may stand for longer values. */
  static boolean mayBeCut(@Nullable Value bound) {
    return (bound instanceof Value.Text(String text) && text.codePointCount(0, text.length()) == 16)
        || (bound instanceof Value.Binary(Bytes bytes) && bytes.length() == 16);
  }

  private boolean mayStartWith(Value prefix) {
    boolean lowerHasPrefix =
        lower instanceof Value.Text(String text) && text.startsWith(prefix.text());
    return !(prefix instanceof Value.Text)
        || (!known(upper, prefix, order -> order < 0)
            && (lowerHasPrefix || !known(lower, prefix, order -> order > 0)));
  }

  private static boolean nanMatches(Operator operator, List<Value> values) {
    boolean namesNaN = values.stream().anyMatch(SqlOrder::isNaN);
    return switch (operator) {
      case IN, AT_MOST -> namesNaN;
      case NOT_IN, GREATER -> !namesNaN;
      case AT_LEAST, NOT_NULL -> true;
      case LESS, STARTS_WITH, IS_NULL -> false;
    };
  }

  /** Whether a bound is known, and stands to the value as the test asks. */
  private static boolean known(@Nullable Value bound, Value value, IntPredicate test) {
    return bound != null
        && SqlOrder.comparable(bound, value)
        && test.test(SqlOrder.compare(bound, value));
  }
}
