package dev.icekeel.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.table.value.Bound.Decoded;
import dev.icekeel.table.value.Bound.Malformed;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variant;

/**
 * Iceberg's {@code Conversions} ignores surplus bytes and misreads a date promoted to a timestamp,
 * and cannot say which rule it used; hence this one.
 */
final class BoundDecoder {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private BoundDecoder() {}

  static Bound decode(Type type, Bytes bytes) {
    ByteBuffer little = bytes.littleEndian();
    int length = bytes.length();
    return switch (type.typeId()) {
      case BOOLEAN ->
          length == 1
              ? new Decoded(bytes, new Value.Bool(little.get() != 0), "one byte, zero for false")
              : wrongLength(type, bytes, "1 byte");
      case INTEGER ->
          length == 4
              ? new Decoded(
                  bytes, new Value.Integral(little.getInt()), "a 32-bit integer, lowest byte first")
              : wrongLength(type, bytes, "4 bytes");
      case LONG ->
          switch (length) {
            case 8 ->
                new Decoded(
                    bytes,
                    new Value.Integral(little.getLong()),
                    "a 64-bit integer, lowest byte first");
            case 4 ->
                new Decoded(
                    bytes,
                    new Value.Integral(little.getInt()),
                    promoted("a 32-bit integer", "an int"));
            default -> wrongLength(type, bytes, "8 bytes");
          };
      case FLOAT ->
          length == 4
              ? new Decoded(
                  bytes,
                  new Value.Float32(little.getFloat()),
                  "an IEEE 754 float, lowest byte first")
              : wrongLength(type, bytes, "4 bytes");
      case DOUBLE ->
          switch (length) {
            case 8 ->
                new Decoded(
                    bytes,
                    new Value.Float64(little.getDouble()),
                    "an IEEE 754 double, lowest byte first");
            case 4 ->
                new Decoded(
                    bytes,
                    new Value.Float64(little.getFloat()),
                    promoted("an IEEE 754 float", "a float"));
            default -> wrongLength(type, bytes, "8 bytes");
          };
      case DATE ->
          length == 4
              ? new Decoded(
                  bytes,
                  new Value.Date(little.getInt()),
                  "days since 1970-01-01, lowest byte first")
              : wrongLength(type, bytes, "4 bytes");
      case TIME ->
          length == 8 ? time(bytes, little.getLong()) : wrongLength(type, bytes, "8 bytes");
      case TIMESTAMP ->
          timestamp(type, bytes, little, false, ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO ->
          timestamp(
              type, bytes, little, true, ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case STRING -> text(bytes);
      case UUID ->
          length == 16
              ? new Decoded(
                  bytes,
                  new Value.Uuid(new UUID(bytes.buffer().getLong(0), bytes.buffer().getLong(8))),
                  "the 16 bytes of a UUID, highest first")
              : wrongLength(type, bytes, "16 bytes");
      case FIXED, BINARY ->
          new Decoded(
              bytes, new Value.Binary(bytes), "the bytes themselves, which a writer may cut short");
      case DECIMAL -> decimal((Types.DecimalType) type, bytes);
      case GEOMETRY, GEOGRAPHY -> point(type, bytes, little);
      case VARIANT -> variant(bytes, little);
      default -> new Malformed(bytes, "a column of type " + type + " has no bounds");
    };
  }

  private static String promoted(String encoding, String formerType) {
    return encoding + ", lowest byte first, written when the column was " + formerType;
  }

  private static Bound wrongLength(Type type, Bytes bytes, String expected) {
    return new Malformed(
        bytes, "a value of type " + type + " takes " + expected + ", not " + bytes.length());
  }

  private static Bound time(Bytes bytes, long micros) {
    return micros >= 0 && micros < MICROS_PER_DAY
        ? new Decoded(
            bytes, new Value.Time(micros), "microseconds since midnight, lowest byte first")
        : new Malformed(bytes, micros + " microseconds is not a time of day");
  }

  private static Bound timestamp(
      Type type, Bytes bytes, ByteBuffer little, boolean nanos, boolean utc) {
    if (bytes.length() == 8) {
      return new Decoded(
          bytes, new Value.Timestamp(little.getLong(), nanos, utc), timestampRule(nanos, utc));
    }
    if (bytes.length() != 4 || utc) {
      return wrongLength(type, bytes, "8 bytes");
    }
    try {
      long ticks = Math.multiplyExact(MICROS_PER_DAY * (nanos ? 1000 : 1), little.getInt());
      return new Decoded(
          bytes,
          new Value.Timestamp(ticks, nanos, false),
          promoted("days since 1970-01-01", "a date"));
    } catch (ArithmeticException e) {
      return new Malformed(bytes, "the date lies outside the range of " + type);
    }
  }

  /** Whole constants, since a check decodes millions of bounds and shows none of their rules. */
  private static String timestampRule(boolean nanos, boolean utc) {
    if (nanos) {
      return utc
          ? "nanoseconds since 1970-01-01 UTC, lowest byte first"
          : "nanoseconds since 1970-01-01, lowest byte first";
    }
    return utc
        ? "microseconds since 1970-01-01 UTC, lowest byte first"
        : "microseconds since 1970-01-01, lowest byte first";
  }

  private static Bound text(Bytes bytes) {
    byte[] stored = bytes.toArray();
    String text = new String(stored, UTF_8);
    // Bytes that are not UTF-8 come out as replacement characters, and do not come back.
    return text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), stored)
        ? new Decoded(bytes, new Value.Text(text), "UTF-8 text, which a writer may cut short")
        : new Malformed(bytes, "the bytes are not UTF-8");
  }

  private static Bound decimal(Types.DecimalType type, Bytes bytes) {
    if (bytes.length() == 0 || bytes.length() > 16) {
      return wrongLength(type, bytes, "1 to 16 bytes");
    }
    return new Decoded(
        bytes,
        new Value.Decimal(new BigDecimal(new BigInteger(bytes.toArray()), type.scale())),
        "a two's-complement integer, highest byte first, with "
            + type.scale()
            + " of its digits after the point");
  }

  private static Bound point(Type type, Bytes bytes, ByteBuffer little) {
    if (bytes.length() != 16 && bytes.length() != 24 && bytes.length() != 32) {
      return wrongLength(type, bytes, "16, 24 or 32 bytes");
    }
    double x = little.getDouble();
    double y = little.getDouble();
    double z = little.hasRemaining() ? little.getDouble() : Double.NaN;
    double m = little.hasRemaining() ? little.getDouble() : Double.NaN;
    return new Decoded(
        bytes,
        new Value.Point(x, y, z, m),
        "x, y and perhaps z and m as doubles, lowest byte first");
  }

  private static Bound variant(Bytes bytes, ByteBuffer little) {
    try {
      return new Decoded(
          bytes,
          new Value.Variant(VariantText.of(Variant.from(little).value())),
          "variant metadata, then an object with a bound for each JSON path");
    } catch (RuntimeException e) {
      return new Malformed(bytes, "the bytes are not a variant");
    }
  }
}
