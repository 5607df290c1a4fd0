package dev.icekeel.table.scan;

import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.scan.Filter.Operator;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A term on a column, restated for a partition field so that every matching row's partition passes.
 */
record PartitionTest(PartitionField field, Operator operator, List<Value> values) {
  /** Beyond the years 0 to 9999 the time transforms can overflow. */
  private static final long MAX_DAYS = 2_932_896;

  /** Empty where the field cannot speak to the term. */
  static Optional<PartitionTest> project(Filter.Term term, PartitionField field) {
    Transform.Kind kind = field.transform().kind();
    if (!field.hasSource(term.fieldId())
        || field.sourceType().isEmpty()
        || kind == Transform.Kind.VOID
        || kind == Transform.Kind.UNKNOWN) {
      return Optional.empty();
    }
    Operator operator = term.operator();
    if (kind == Transform.Kind.IDENTITY || term.values().isEmpty()) {
      return Optional.of(new PartitionTest(field, operator, term.values()));
    }
    if (operator == Operator.NOT_IN || (kind == Transform.Kind.BUCKET && operator != Operator.IN)) {
      return Optional.empty();
    }
    List<Value> projected = new ArrayList<>();
    for (Value value : term.values()) {
      Optional<Value> result = transform(field, inclusive(operator, value));
      if (result.isEmpty()) {
        return Optional.empty();
      }
      projected.addAll(allowingForOldWriters(kind, operator, result.get()));
    }
    Operator widened =
        operator == Operator.LESS
            ? Operator.AT_MOST
            : operator == Operator.GREATER ? Operator.AT_LEAST : operator;
    return Optional.of(new PartitionTest(field, widened, projected));
  }

  boolean mayMatch(PossibleValues range) {
    return mayHaveWrapped(range.upper()) || range.mayMatch(operator, values);
  }

  /** Truncating the lowest integers overflows, and files them under the highest. */
  private boolean mayHaveWrapped(@Nullable Value upper) {
    int width = field.transform().width();
    return field.transform().kind() == Transform.Kind.TRUNCATE
        && upper instanceof Value.Integral(long value)
        && (value > Long.MAX_VALUE - width
            || (value <= Integer.MAX_VALUE && value > Integer.MAX_VALUE - width));
  }

  private static Optional<Value> transform(PartitionField field, Value value) {
    Transform transform = field.transform();
    boolean overflows =
        switch (value) {
          case Value.Date(int days) -> Math.abs((long) days) > MAX_DAYS;
          case Value.Timestamp time ->
              Math.abs(time.instant().getEpochSecond() / 86_400) > MAX_DAYS;
          default -> false;
        };
    return overflows
        ? Optional.empty()
        : transform
            .apply(field.sourceType().orElseThrow(), value)
            .filter(
                result ->
                    transform.kind() != Transform.Kind.TRUNCATE
                        || SqlOrder.compare(result, value) <= 0);
  }

  /**
   * For a strict comparison, the nearest value that satisfies it: x < midnight excludes that day.
   */
  private static Value inclusive(Operator operator, Value value) {
    int step = operator == Operator.LESS ? -1 : operator == Operator.GREATER ? 1 : 0;
    return switch (value) {
      case Value.Integral(long number) when hasNeighbours(number) ->
          new Value.Integral(number + step);
      case Value.Date(int days) when Math.abs((long) days) < MAX_DAYS ->
          new Value.Date(days + step);
      case Value.Timestamp(long ticks, boolean nanos, boolean utc) when hasNeighbours(ticks) ->
          new Value.Timestamp(ticks + step, nanos, utc);
      default -> value;
    };
  }

  private static boolean hasNeighbours(long number) {
    return number != Long.MIN_VALUE && number != Long.MAX_VALUE;
  }

  /** Iceberg up to 0.10 rounded times before 1970 towards zero, into the next partition. */
  private static List<Value> allowingForOldWriters(
      Transform.Kind kind, Operator operator, Value result) {
    Value next =
        switch (result) {
          case Value.Date(int days) when days < 0 -> new Value.Date(days + 1);
          case Value.Integral(long count) when count < 0 && kind != Transform.Kind.TRUNCATE ->
              new Value.Integral(count + 1);
          default -> result;
        };
    return switch (operator) {
      case IN -> List.of(result, next);
      case LESS, AT_MOST -> List.of(next);
      default -> List.of(result);
    };
  }
}
