package dev.icekeel.query.file;

import dev.icekeel.query.file.FileColumn.Encoding;
import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.LogicalType.Plain;
import dev.icekeel.table.file.parquet.ParquetField;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;

/** A Parquet schema as columns, by the format's rules for lists and maps, the old ones included. */
final class ParquetColumns {
  private ParquetColumns() {}

  static List<FileColumn> of(ParquetField group) {
    return group.children().stream().map(ParquetColumns::column).toList();
  }

  /** Those of the leaves. A variant is one type, however it is shredded. */
  static Stream<LogicalType> annotations(ParquetField field) {
    return field.isGroup() && field.logical() != Plain.VARIANT
        ? field.children().stream().flatMap(ParquetColumns::annotations)
        : Stream.of(field.logical());
  }

  /** A list whose repeated field is itself the element. */
  private static FileColumn.ListOf twoLevelList(ParquetField repeated) {
    FileColumn element = single(repeated);
    return new FileColumn.ListOf(
        element,
        element.shape() instanceof FileColumn.Struct struct && struct.fields().size() == 1);
  }

  private static FileColumn column(ParquetField field) {
    boolean bareList = field.repetition() == ParquetField.Repetition.REPEATED;
    return bareList ? new FileColumn(field.name(), field.id(), twoLevelList(field)) : single(field);
  }

  private static FileColumn single(ParquetField field) {
    return new FileColumn(field.name(), field.id(), field.isGroup() ? group(field) : leaf(field));
  }

  private static FileColumn.Shape group(ParquetField group) {
    if (group.logical() == Plain.VARIANT) {
      return FileColumn.leaf(Types.VariantType.get());
    }
    if (group.children().size() == 1
        && group.children().getFirst().repetition() == ParquetField.Repetition.REPEATED) {
      ParquetField repeated = group.children().getFirst();
      List<FileColumn> inner = of(repeated);
      boolean isMap =
          group.logical() == Plain.MAP
              || group.logical() == Plain.MAP_KEY_VALUE
              || repeated.logical() == Plain.MAP_KEY_VALUE;
      if (isMap && inner.size() == 2) {
        return new FileColumn.MapOf(inner.getFirst(), inner.getLast(), false);
      } else if (group.logical() == Plain.LIST) {
        boolean isElement =
            inner.size() != 1
                || repeated.name().equals("array")
                || repeated.name().equals(group.name() + "_tuple");
        return isElement ? twoLevelList(repeated) : new FileColumn.ListOf(inner.getFirst());
      }
    }
    return new FileColumn.Struct(of(group));
  }

  private static FileColumn.Shape leaf(ParquetField field) {
    return switch (field.logical()) {
      case LogicalType.Decimal(int precision, int scale) ->
          precision <= 38
              ? FileColumn.leaf(Types.DecimalType.of(precision, scale))
              : new FileColumn.Foreign(field.logical().text());
      case LogicalType.Int _ -> physical(field);
      case LogicalType.Time _ -> FileColumn.leaf(Types.TimeType.get());
      case LogicalType.Timestamp(LogicalType.Unit unit, boolean utc) ->
          FileColumn.leaf(LeafConversion.timestamp(unit == LogicalType.Unit.NANOS, utc));
      case Plain plain ->
          switch (plain) {
            case STRING, ENUM, JSON -> FileColumn.leaf(Types.StringType.get());
            case UUID -> FileColumn.leaf(Types.UUIDType.get());
            case DATE -> FileColumn.leaf(Types.DateType.get());
            case FLOAT16 -> FileColumn.leaf(Types.FloatType.get());
            case UNKNOWN -> FileColumn.leaf(Types.UnknownType.get());
            case GEOMETRY, GEOGRAPHY -> FileColumn.leaf(Types.GeometryType.crs84());
            case NONE, BSON -> physical(field);
            case INTERVAL, LIST, MAP, MAP_KEY_VALUE, VARIANT ->
                new FileColumn.Foreign(field.logical().text());
          };
    };
  }

  private static FileColumn.Leaf physical(ParquetField field) {
    boolean unsigned =
        field.logical() instanceof LogicalType.Int(int bits, boolean signed)
            && !signed
            && bits == 32;
    return switch (field.physical().orElseThrow()) {
      case BOOLEAN -> FileColumn.leaf(Types.BooleanType.get());
      case INT32 -> FileColumn.leaf(unsigned ? Types.LongType.get() : Types.IntegerType.get());
      case INT64 -> FileColumn.leaf(Types.LongType.get());
      case INT96 -> new FileColumn.Leaf(Types.TimestampType.withoutZone(), Encoding.INT96);
      case FLOAT -> FileColumn.leaf(Types.FloatType.get());
      case DOUBLE -> FileColumn.leaf(Types.DoubleType.get());
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> FileColumn.leaf(Types.BinaryType.get());
    };
  }
}
