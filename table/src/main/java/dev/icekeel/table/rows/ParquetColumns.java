package dev.icekeel.table.rows;

import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.LogicalType.Plain;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.rows.FileColumn.Encoding;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.types.Types;

/** A Parquet schema as columns, by the format's rules for lists and maps, the old ones included. */
final class ParquetColumns {
  private ParquetColumns() {}

  static List<FileColumn> of(ParquetField group) {
    return group.children().stream().map(ParquetColumns::column).toList();
  }

  private static FileColumn.ListOf twoLevelList(ParquetField repeated) {
    return new FileColumn.ListOf(single(repeated), true);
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
    if (isMap(group)) {
      List<FileColumn> pair = of(group.children().getFirst());
      return new FileColumn.MapOf(pair.getFirst(), pair.getLast());
    }
    if (isList(group)) {
      ParquetField repeated = group.children().getFirst();
      return hasThreeLevels(group)
          ? new FileColumn.ListOf(column(repeated.children().getFirst()))
          : twoLevelList(repeated);
    }
    return new FileColumn.Struct(of(group));
  }

  static boolean isMap(ParquetField group) {
    if (!hasOneRepeatedField(group)) {
      return false;
    }
    ParquetField repeated = group.children().getFirst();
    return repeated.children().size() == 2
        && (group.logical() == Plain.MAP
            || group.logical() == Plain.MAP_KEY_VALUE
            || repeated.logical() == Plain.MAP_KEY_VALUE);
  }

  static boolean isList(ParquetField group) {
    return group.logical() == Plain.LIST && hasOneRepeatedField(group);
  }

  /** Whether a list's repeated field only wraps the element, as in all but old files. */
  static boolean hasThreeLevels(ParquetField list) {
    ParquetField repeated = list.children().getFirst();
    return repeated.children().size() == 1
        && !repeated.name().equals("array")
        && !repeated.name().equals(list.name() + "_tuple");
  }

  private static boolean hasOneRepeatedField(ParquetField group) {
    return group.children().size() == 1
        && group.children().getFirst().repetition() == ParquetField.Repetition.REPEATED;
  }

  static FileColumn.Shape leaf(ParquetField field) {
    return switch (field.logical()) {
      case LogicalType.Decimal(int precision, int scale) ->
          precision <= 38
              ? FileColumn.leaf(Types.DecimalType.of(precision, scale))
              : new FileColumn.Foreign(field.logical().text());
      case LogicalType.Int(int bits, boolean signed) when bits == 64 && !signed ->
          new FileColumn.Leaf(Types.LongType.get(), Encoding.UNSIGNED);
      case LogicalType.Int _ -> physical(field);
      case LogicalType.Time time ->
          new FileColumn.Leaf(
              Types.TimeType.get(),
              time.unit() == LogicalType.Unit.NANOS ? Encoding.NANOS : Encoding.PLAIN);
      case LogicalType.Timestamp(LogicalType.Unit unit, boolean utc) ->
          FileColumn.leaf(FileColumn.timestamp(unit == LogicalType.Unit.NANOS, utc));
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
