package dev.icekeel.table.value;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.types.Type;

/** Dates, times and timestamps as counts of days, milliseconds, microseconds or nanoseconds. */
public final class TimeCounts {
  private TimeCounts() {}

  /** The unit in which Iceberg counts a date, time or timestamp. */
  public static TimeUnit unitOf(Type type) {
    return switch (type.typeId()) {
      case DATE -> TimeUnit.DAYS;
      case TIMESTAMP_NANO -> TimeUnit.NANOSECONDS;
      default -> TimeUnit.MICROSECONDS;
    };
  }

  /**
   * Converts a count, rounding down so that it stays in its second and its day. The greatest and
   * least numbers stand for an open end, as in PostgreSQL, and stay so. Empty if it does not fit.
   */
  public static OptionalLong convert(long count, TimeUnit from, TimeUnit to) {
    if (from != to && (count >= greatest(from) || count <= -greatest(from))) {
      return OptionalLong.of(Long.signum(count) * greatest(to));
    }
    long factor = Math.max(1, to.convert(1, from));
    long converted = Math.floorDiv(count, Math.max(1, from.convert(1, to)));
    boolean fits = converted <= greatest(to) / factor && converted >= (-greatest(to) - 1) / factor;
    return fits ? OptionalLong.of(converted * factor) : OptionalLong.empty();
  }

  private static long greatest(TimeUnit unit) {
    return unit == TimeUnit.DAYS ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }
}
