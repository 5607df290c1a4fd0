package dev.icekeel.table.rows;

import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.io.Damage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.parquet.column.ColumnReader;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one Parquet column chunk, honouring its logical type. */
final class ParquetLeaf {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final BigInteger NANOS_PER_DAY = BigInteger.valueOf(86_400_000_000_000L);

  private final RowFile file;
  private final ParquetField field;
  private final TypeID type;
  private final ColumnReader reader;
  private final int presentLevel;
  private long valuesLeft;

  ParquetLeaf(RowFile file, ParquetField field, ColumnReader reader, long values) {
    this.file = file;
    this.field = field;
    this.type =
        ParquetColumns.leaf(field) instanceof FileColumn.Leaf leaf
            ? leaf.type().typeId()
            : TypeID.BINARY;
    this.reader = reader;
    this.presentLevel = reader.getDescriptor().getMaxDefinitionLevel();
    this.valuesLeft = values;
  }

  int definitionLevel() {
    return reader.getCurrentDefinitionLevel();
  }

  int repetitionLevel() {
    return reader.getCurrentRepetitionLevel();
  }

  /** Returns the current value, and moves to the next. */
  @Nullable Object read() {
    Object value = definitionLevel() == presentLevel ? decode() : null;
    advance();
    return value;
  }

  void advance() {
    if (valuesLeft-- == 0) {
      throw Damage.corrupt(
              file.stored().path(), "has too few values in its column " + field.dottedPath())
          .exception();
    }
    reader.consume();
  }

  private Object decode() {
    return switch (field.physical().orElseThrow()) {
      case BOOLEAN -> reader.getBoolean();
      case INT32 -> integer(reader.getInteger());
      case INT64 -> integer(reader.getLong());
      case FLOAT -> reader.getFloat();
      case DOUBLE -> reader.getDouble();
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          type == TypeID.STRING
              ? LeafValues.text(
                  reader.getBinary().toStringUsingUTF8(), reader.getBinary()::getBytes)
              : binary(reader.getBinary().getBytes());
      case INT96 -> {
        ByteBuffer bytes = littleEndian(reader.getBinary().getBytes());
        BigInteger days = BigInteger.valueOf(bytes.getInt(8) - JULIAN_DAY_OF_1970);
        yield days.multiply(NANOS_PER_DAY).add(BigInteger.valueOf(bytes.getLong(0)));
      }
    };
  }

  private Object integer(long stored) {
    if (type == TypeID.INTEGER) {
      // Some writers extend the sign of a narrow unsigned number.
      return (int)
          (field.logical() instanceof LogicalType.Int(int bits, boolean signed)
                  && !signed
                  && stored < 0
              ? stored & ((1L << bits) - 1)
              : stored);
    } else if (field.logical() == LogicalType.Plain.NONE) {
      return stored;
    }
    return switch (field.logical()) {
      case LogicalType.Decimal decimal -> BigDecimal.valueOf(stored, decimal.scale());
      case LogicalType.Int(int bits, boolean signed) when bits == 32 && !signed ->
          stored & 0xffff_ffffL;
      case LogicalType.Int type when !type.signed() && stored < 0 ->
          new BigDecimal(Long.toUnsignedString(stored));
      case LogicalType.Timestamp time when time.unit() == LogicalType.Unit.MILLIS ->
          file.micros(stored, field.dottedPath());
      case LogicalType.Time time when time.unit() == LogicalType.Unit.MILLIS ->
          file.micros(stored, field.dottedPath());
      case LogicalType.Time time when time.unit() == LogicalType.Unit.NANOS ->
          Math.floorDiv(stored, 1000);
      default -> stored;
    };
  }

  private Object binary(byte[] bytes) {
    if (field.logical() instanceof LogicalType.Decimal decimal) {
      return new BigDecimal(new BigInteger(bytes), decimal.scale());
    }
    return type == TypeID.FLOAT ? Float.float16ToFloat(littleEndian(bytes).getShort()) : bytes;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
