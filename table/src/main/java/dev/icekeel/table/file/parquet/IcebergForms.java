package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.parquet.LogicalType.Plain;
import dev.icekeel.table.file.parquet.LogicalType.Unit;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A Parquet column in Iceberg's terms: the type that it holds, and its statistics as bounds. */
final class IcebergForms {
  private IcebergForms() {}

  /** Absent where Iceberg has no such type, or where Parquet defines no order for its values. */
  static Optional<Type.PrimitiveType> orderedType(ParquetField column) {
    return Optional.ofNullable(
        switch (column.logical()) {
          case LogicalType.Decimal(int precision, int scale) ->
              precision <= 38 && scale >= 0 && scale <= 38
                  ? Types.DecimalType.of(precision, scale)
                  : null;
          case LogicalType.Int(int bits, boolean signed) when !signed && bits >= 32 ->
              bits == 32 ? Types.LongType.get() : Types.DecimalType.of(20, 0);
          case LogicalType.Int _ -> unannotated(column);
          case LogicalType.Time time -> time.unit() == Unit.NANOS ? null : Types.TimeType.get();
          case LogicalType.Timestamp(Unit unit, boolean utc) when unit == Unit.NANOS ->
              utc ? Types.TimestampNanoType.withZone() : Types.TimestampNanoType.withoutZone();
          case LogicalType.Timestamp timestamp ->
              timestamp.utc() ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
          case Plain.STRING, Plain.ENUM, Plain.JSON -> Types.StringType.get();
          case Plain.UUID -> Types.UUIDType.get();
          case Plain.DATE -> Types.DateType.get();
          case Plain.NONE, Plain.BSON -> unannotated(column);
          case Plain _ -> null;
        });
  }

  private static Type.@Nullable PrimitiveType unannotated(ParquetField column) {
    return switch (column.physical().orElseThrow()) {
      case BOOLEAN -> Types.BooleanType.get();
      case INT32 -> Types.IntegerType.get();
      case INT64 -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case BYTE_ARRAY -> Types.BinaryType.get();
      case FIXED_LEN_BYTE_ARRAY -> Types.FixedType.ofLength(column.length());
      case INT96 -> null;
    };
  }

  /** A minimum or maximum, re-encoded as a manifest would hold it for the ordered type. */
  static Optional<ByteBuffer> bound(ParquetField column, ByteBuffer statistic) {
    ByteBuffer bytes = statistic.slice().order(ByteOrder.LITTLE_ENDIAN);
    return switch (column.physical().orElseThrow()) {
      case INT32 -> bytes.limit() == 4 ? whole(column, bytes, bytes.getInt(0)) : Optional.empty();
      case INT64 -> bytes.limit() == 8 ? whole(column, bytes, bytes.getLong(0)) : Optional.empty();
      // Older writers let NaN into the statistics, which then bound nothing.
      case FLOAT -> Optional.of(bytes).filter(b -> b.limit() == 4 && !Float.isNaN(b.getFloat(0)));
      case DOUBLE ->
          Optional.of(bytes).filter(b -> b.limit() == 8 && !Double.isNaN(b.getDouble(0)));
      case BOOLEAN, INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Optional.of(bytes);
    };
  }

  private static Optional<ByteBuffer> whole(ParquetField column, ByteBuffer bytes, long number) {
    return switch (column.logical()) {
      case LogicalType.Decimal _ -> unscaled(BigInteger.valueOf(number));
      case LogicalType.Int(int bits, boolean signed) when !signed && bits >= 32 ->
          bits == 32
              ? asLong(Integer.toUnsignedLong((int) number))
              : unscaled(new BigInteger(Long.toUnsignedString(number)));
      case LogicalType.Time time when time.unit() == Unit.MILLIS -> micros(number);
      case LogicalType.Timestamp time when time.unit() == Unit.MILLIS -> micros(number);
      default -> Optional.of(bytes);
    };
  }

  private static Optional<ByteBuffer> micros(long millis) {
    long micros = millis * 1000;
    return micros / 1000 == millis ? asLong(micros) : Optional.empty();
  }

  private static Optional<ByteBuffer> asLong(long number) {
    return Optional.of(Conversions.toByteBuffer(Types.LongType.get(), number));
  }

  private static Optional<ByteBuffer> unscaled(BigInteger number) {
    return Optional.of(ByteBuffer.wrap(number.toByteArray()));
  }
}
