package dev.icekeel.sample;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Values for random tables and for predicates over them. Each type has only a few, so that they
 * recur, and most lie at an edge where bounds, transforms or comparisons go wrong.
 */
public final class RandomValues {
  private static final List<String> STRINGS =
      List.of(
          "",
          "a",
          "ab",
          "abc",
          "abd",
          "b",
          "null",
          "it's",
          "Zürich",
          "50% [*]",
          "🧊",
          "\uFB01n",
          "sixteen letters!",
          "sixteen letters! and a",
          "sixteen letters! and b",
          "fifteen letters🧊 on");
  private static final List<String> TIMESTAMPS =
      List.of(
          "1912-04-15T02:20",
          "1968-12-31T23:00",
          "1969-12-31T00:00",
          "1969-12-31T23:59:58.999999",
          "1970-01-01T00:00",
          "1970-01-01T00:00:00.000001",
          "2024-02-29T12:30:15.5",
          "2025-12-31T23:59:59.999999",
          "2026-01-01T00:00",
          "2026-01-01T01:00");
  private static final List<Double> DOUBLES =
      List.of(
          Double.NaN,
          Double.NEGATIVE_INFINITY,
          -900.0,
          -0.0,
          0.0,
          0.1,
          1.5,
          1e30,
          Double.POSITIVE_INFINITY);
  private static final List<String> BYTES =
      List.of(
          "",
          "00",
          "7f",
          "80",
          "8000",
          "ff",
          "ff".repeat(17),
          "61".repeat(16) + "01",
          "61".repeat(16) + "02");
  private static final List<Long> HIGH_BITS = List.of(0L, 1L, Long.MAX_VALUE, Long.MIN_VALUE, -1L);

  private RandomValues() {}

  /**
   * A value of a primitive type that is not null, of the class that {@link TestTable#rows} gives.
   */
  public static Object next(Type type, Random random) {
    return switch (type.typeId()) {
      case BOOLEAN -> random.nextBoolean();
      case INTEGER ->
          pick(List.of(-2_000_000_000, -11, -10, -1, 0, 1, 9, 10, 255, Integer.MAX_VALUE), random);
      case LONG ->
          pick(
              List.of(
                  -9_000_000_000_000_000_001L, -10L, -1L, 0L, 1L, 10L, 1L << 31, Long.MAX_VALUE),
              random);
      case FLOAT -> pick(DOUBLES, random).floatValue();
      case DOUBLE -> pick(DOUBLES, random);
      case DECIMAL ->
          BigDecimal.valueOf(
              pick(List.of(-999_990L, -129L, -1L, 0L, 1L, 128L, 1050L, 999_999L), random),
              ((Types.DecimalType) type).scale());
      case DATE -> timestamp(random).toLocalDate();
      case TIME -> timestamp(random).toLocalTime();
      case TIMESTAMP -> zoned(timestamp(random), ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO ->
          zoned(
              timestamp(random).plusNanos(random.nextInt(2) * 999L),
              ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING -> pick(STRINGS, random);
      case UUID -> new UUID(pick(HIGH_BITS, random), random.nextInt(2) - 1L);
      case FIXED ->
          bytes(
              pick(List.of("00", "61", "7f", "80", "ff"), random)
                  .repeat(((Types.FixedType) type).length()));
      case BINARY -> bytes(pick(BYTES, random));
      default -> throw new IllegalArgumentException("No random values of type " + type);
    };
  }

  public static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static LocalDateTime timestamp(Random random) {
    return LocalDateTime.parse(pick(TIMESTAMPS, random));
  }

  private static Object zoned(LocalDateTime time, boolean utc) {
    return utc ? time.atOffset(ZoneOffset.UTC) : time;
  }

  private static ByteBuffer bytes(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex));
  }
}
