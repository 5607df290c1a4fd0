package dev.icekeel.query.exact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.iceberg.util.ByteBuffers;

/** How SQL writes and orders the model's values, worked out here without the product's help. */
final class SqlValues {
  private SqlValues() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String literal(Object value) {
    return switch (value) {
      case String text -> "'" + text.replace("'", "''") + "'";
      case Float _ -> "'" + value + "'::FLOAT";
      case Double _ -> "'" + value + "'::DOUBLE";
      case BigDecimal decimal -> decimal.toPlainString();
      case LocalDate _ -> "DATE '" + value + "'";
      case LocalTime time -> "TIME '" + ISO_LOCAL_TIME.format(time) + "'";
      case LocalDateTime time ->
          (time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? "TIMESTAMP '" : "TIMESTAMP_NS '")
              + ISO_LOCAL_DATE_TIME.format(time)
              + "'";
      case OffsetDateTime time ->
          "TIMESTAMPTZ '"
              + ISO_OFFSET_DATE_TIME.format(time.withOffsetSameInstant(ZoneOffset.ofHours(2)))
              + "'";
      case UUID _ -> "'" + value + "'::UUID";
      case ByteBuffer bytes ->
          "unhex('" + HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes)) + "')";
      default -> value.toString();
    };
  }

  /**
   * NaN is above every number, -0.0 equals 0, and text, UUIDs and bytes compare as unsigned bytes.
   */
  static int compare(Object left, Object right) {
    return switch (left) {
      case Boolean value -> value.compareTo((Boolean) right);
      case Float _, Double _ ->
          Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
      case Number _ -> new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
      case LocalDate _, LocalDateTime _, OffsetDateTime _ ->
          instant(left).compareTo(instant(right));
      case LocalTime time -> time.compareTo((LocalTime) right);
      default -> Arrays.compareUnsigned(bytes(left), bytes(right));
    };
  }

  static Instant instant(Object value) {
    return switch (value) {
      case LocalDate date -> date.atStartOfDay().toInstant(ZoneOffset.UTC);
      case LocalDateTime time -> time.toInstant(ZoneOffset.UTC);
      default -> ((OffsetDateTime) value).toInstant();
    };
  }

  private static byte[] bytes(Object value) {
    return value instanceof ByteBuffer buffer
        ? ByteBuffers.toByteArray(buffer)
        : value.toString().getBytes(UTF_8);
  }
}
