package dev.icekeel.table.scan;

import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.metadata.Transform.Kind;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.types.Type;

/**
 * Whether a column's values can belong to a partition. What cannot be decided counts as fitting.
 */
public final class PartitionFit {
  private static final Set<Kind> BY_TIME = EnumSet.of(Kind.YEAR, Kind.MONTH, Kind.DAY, Kind.HOUR);

  private static final long MICROS_PER_HOUR = 3_600_000_000L;

  private PartitionFit() {}

  /** Whether a value belongs to the partition. An empty value is null. */
  public static boolean admits(Partition.Item item, Type type, Optional<Value> value) {
    Transform transform = item.field().transform();
    if (transform.kind() == Kind.VOID || transform.kind() == Kind.UNKNOWN) {
      return true;
    }
    if (value.isEmpty() || item.value().isEmpty()) {
      return value.isEmpty() == item.value().isEmpty();
    }
    Value recorded = item.value().get();
    return apply(transform, type, value.get())
        .map(
            expected ->
                !SqlOrder.comparable(expected, recorded)
                    || SqlOrder.compare(expected, recorded) == 0
                    || isOldRounding(transform, expected, recorded))
        .orElse(true);
  }

  /**
   * Whether some value within the bounds fits. One is enough, since bounds may be wider than the
   * values.
   */
  public static boolean admitsAny(Partition.Item item, Type type, Value lower, Value upper) {
    Transform transform = item.field().transform();
    if (lower.equals(upper) || item.value().isEmpty()) {
      return admits(item, type, Optional.of(lower));
    }
    if (transform.kind() == Kind.BUCKET) {
      return true;
    }
    Value recorded = item.value().get();
    var range = new Range(apply(transform, type, lower), apply(transform, type, upper));
    return !range.excludes(recorded)
        || range.isInverted()
        || SqlOrder.isNaN(recorded)
        || range
            .upper()
            .filter(expected -> isOldRounding(transform, expected, recorded))
            .isPresent();
  }

  /**
   * Applies a transform. Those of time are done here by arithmetic, since this runs for every file
   * or row.
   */
  private static Optional<Value> apply(Transform transform, Type type, Value value) {
    long hours =
        switch (value) {
          case Value.Timestamp time ->
              Math.floorDiv(time.ticks(), time.nanos() ? 1000 * MICROS_PER_HOUR : MICROS_PER_HOUR);
          case Value.Date date -> 24L * date.days();
          default -> Long.MIN_VALUE;
        };
    if (hours == Long.MIN_VALUE || !BY_TIME.contains(transform.kind())) {
      return transform.apply(type, value);
    }
    int days = (int) Math.floorDiv(hours, 24);
    LocalDate date = LocalDate.ofEpochDay(days);
    return Optional.of(
        switch (transform.kind()) {
          case YEAR -> new Value.Integral(date.getYear() - 1970L);
          case MONTH ->
              new Value.Integral(12L * (date.getYear() - 1970) + date.getMonthValue() - 1);
          case DAY -> new Value.Date(days);
          default -> new Value.Integral((int) hours);
        });
  }

  /**
   * Whether a time before 1970 was rounded towards zero, as Iceberg Java did up to 0.10. Readers
   * allow for that.
   */
  private static boolean isOldRounding(Transform transform, Value expected, Value recorded) {
    return BY_TIME.contains(transform.kind())
        && SqlOrder.magnitude(expected) < 0
        && SqlOrder.magnitude(recorded) == SqlOrder.magnitude(expected) + 1;
  }
}
