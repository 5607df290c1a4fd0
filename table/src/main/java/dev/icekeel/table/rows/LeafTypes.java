package dev.icekeel.table.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.table.rows.FileColumn.Encoding;
import dev.icekeel.table.value.TimeCounts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Decides which stored types and values can be read as a table's type, and converts them. */
public final class LeafTypes {
  private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

  public enum Agreement {
    /** Other engines read it as well. */
    USUAL,
    /** Its meaning is plain, but other engines fail on it or misread it. */
    UNUSUAL,
    NONE
  }

  private LeafTypes() {}

  public static Agreement agreement(FileColumn.Leaf leaf, Type type) {
    TypeID from = leaf.type().typeId();
    if (from == TypeID.UNKNOWN) {
      return Agreement.USUAL;
    }
    boolean isInteger = from == TypeID.INTEGER || from == TypeID.LONG;
    return switch (type.typeId()) {
      case INTEGER -> grade(from == TypeID.INTEGER, isInteger);
      case LONG -> grade(isInteger, false);
      case DOUBLE -> grade(from == TypeID.DOUBLE || from == TypeID.FLOAT, false);
      case DECIMAL -> {
        int scale = ((Types.DecimalType) type).scale();
        yield grade(
            leaf.type() instanceof Types.DecimalType stored && stored.scale() == scale,
            leaf.encoding() == Encoding.UNSIGNED && scale == 0);
      }
      case DATE -> grade(from == TypeID.DATE || from == TypeID.INTEGER, false);
      case TIME ->
          grade(
              from == TypeID.LONG || (from == TypeID.TIME && leaf.encoding() != Encoding.NANOS),
              from == TypeID.TIME);
      case TIMESTAMP, TIMESTAMP_NANO ->
          grade(
              from == type.typeId()
                  || from == TypeID.DATE
                  || leaf.encoding() == Encoding.INT96
                  || leaf.encoding() == Encoding.WIDE_NANOS,
              from == TypeID.TIMESTAMP || from == TypeID.TIMESTAMP_NANO);
      case STRING -> grade(from == TypeID.STRING || from == TypeID.BINARY, false);
      case BINARY -> grade(from == TypeID.BINARY || from == TypeID.STRING, from == TypeID.UUID);
      case UUID, FIXED ->
          grade(from == TypeID.UUID || from == TypeID.BINARY, from == TypeID.STRING);
      case GEOMETRY, GEOGRAPHY -> grade(from == TypeID.GEOMETRY || from == TypeID.BINARY, false);
      default -> grade(from == type.typeId(), false);
    };
  }

  private static Agreement grade(boolean usual, boolean readable) {
    if (usual) {
      return Agreement.USUAL;
    }
    return readable ? Agreement.UNUSUAL : Agreement.NONE;
  }

  /**
   * Returns a stored value as a file of the table's type would give it, or null if it is not one of
   * that type.
   */
  public static @Nullable Object convert(Object datum, FileColumn.Leaf leaf, Type type) {
    return switch (type.typeId()) {
      case INTEGER -> fitsInt(datum) ? Integer.valueOf(((Number) datum).intValue()) : null;
      case LONG -> datum instanceof BigDecimal ? null : Long.valueOf(((Number) datum).longValue());
      case DOUBLE -> ((Number) datum).doubleValue();
      case DECIMAL -> {
        BigDecimal number =
            datum instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) datum;
        yield number.precision() <= ((Types.DecimalType) type).precision() ? number : null;
      }
      case DATE -> fitsInt(datum) ? Long.valueOf(((Number) datum).longValue()) : null;
      // PostgreSQL has 24:00:00.
      case TIME ->
          datum instanceof Long micros && micros >= 0 && micros <= MICROS_PER_DAY ? datum : null;
      case TIMESTAMP, TIMESTAMP_NANO -> {
        OptionalLong ticks =
            datum instanceof BigInteger nanos
                ? ticks(nanos, type)
                : TimeCounts.convert(
                    (Long) datum, TimeCounts.unitOf(leaf.type()), TimeCounts.unitOf(type));
        yield ticks.isPresent() ? Long.valueOf(ticks.getAsLong()) : null;
      }
      case STRING ->
          (datum instanceof byte[] bytes ? LeafValues.text(bytes) : datum) instanceof String text
              ? text
              : null;
      case BINARY, FIXED -> datum instanceof String text ? text.getBytes(UTF_8) : datum;
      case UUID -> uuid(datum, leaf);
      default -> datum;
    };
  }

  /** Nanoseconds since 1970 in a timestamp type's unit, rounded down; empty if they do not fit. */
  static OptionalLong ticks(BigInteger nanos, Type type) {
    long nanosInATick = TimeCounts.unitOf(type).toNanos(1);
    if (nanos.bitLength() < Long.SIZE) {
      return OptionalLong.of(Math.floorDiv(nanos.longValue(), nanosInATick));
    }
    BigInteger unit = BigInteger.valueOf(nanosInATick);
    BigInteger ticks = nanos.subtract(nanos.mod(unit)).divide(unit);
    return ticks.bitLength() < Long.SIZE
        ? OptionalLong.of(ticks.longValue())
        : OptionalLong.empty();
  }

  private static boolean fitsInt(Object datum) {
    return datum instanceof Integer
        || (datum instanceof Long number && number == number.intValue());
  }

  private static byte @Nullable [] uuid(Object datum, FileColumn.Leaf leaf) {
    if (datum instanceof String text) {
      return UUID_TEXT.matcher(text).matches()
          ? HexFormat.of().parseHex(text.replace("-", ""))
          : null;
    }
    return leaf.type().typeId() != TypeID.STRING
            && datum instanceof byte[] bytes
            && bytes.length == 16
        ? bytes
        : null;
  }
}
