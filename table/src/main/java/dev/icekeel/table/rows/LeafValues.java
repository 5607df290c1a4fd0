package dev.icekeel.table.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.TimeCounts;
import dev.icekeel.table.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;

/** Turns the leaves of a {@link RowFile}'s rows into typed values. */
public final class LeafValues {

  private LeafValues() {}

  /**
   * Returns a leaf as a value of a type: its own, or the table's type if that fits the file's.
   * Bytes that are no value of the type stay bytes.
   */
  public static Value of(Object datum, FileColumn.Leaf leaf, Type type) {
    return switch (datum) {
      case Boolean flag -> new Value.Bool(flag);
      case Float number -> new Value.Float32(number);
      case Double number -> new Value.Float64(number);
      case BigDecimal number -> new Value.Decimal(number);
      case BigInteger nanos -> ofNanos(nanos, type);
      case Number count -> ofCount(count.longValue(), leaf, type);
      case String text when type.typeId() == TypeID.STRING -> new Value.Text(text);
      case byte[] bytes -> ofBytes(Bytes.of(bytes), type);
      default -> ofBytes(Bytes.of(datum.toString().getBytes(UTF_8)), type);
    };
  }

  private static Value ofCount(long count, FileColumn.Leaf leaf, Type type) {
    return switch (type.typeId()) {
      case DATE -> new Value.Date((int) count);
      case TIME -> new Value.Time(count);
      case TIMESTAMP, TIMESTAMP_NANO ->
          timestamp(
              TimeCounts.convert(count, TimeCounts.unitOf(leaf.type()), TimeCounts.unitOf(type))
                  .orElse(count < 0 ? Long.MIN_VALUE : Long.MAX_VALUE),
              type);
      default -> new Value.Integral(count);
    };
  }

  private static Value ofNanos(BigInteger nanos, Type type) {
    return timestamp(
        LeafTypes.ticks(nanos, type).orElse(nanos.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE),
        type);
  }

  private static Value ofBytes(Bytes bytes, Type type) {
    return switch (type.typeId()) {
      case STRING, UUID ->
          Bound.decode(type, bytes).decoded().orElseGet(() -> new Value.Binary(bytes));
      default -> new Value.Binary(bytes);
    };
  }

  private static Value timestamp(long ticks, Type type) {
    boolean nanos = type.typeId() == TypeID.TIMESTAMP_NANO;
    return new Value.Timestamp(ticks, nanos, type.equals(FileColumn.timestamp(nanos, true)));
  }

  /** Returns a decoded string, or its stored bytes if they are not UTF-8. */
  static Object text(String decoded, Supplier<byte[]> stored) {
    boolean isUtf8 =
        decoded.indexOf(0xFFFD) < 0 || Arrays.equals(decoded.getBytes(UTF_8), stored.get());
    return isUtf8 ? decoded : stored.get();
  }

  static Object text(byte[] stored) {
    return text(new String(stored, UTF_8), () -> stored);
  }
}
