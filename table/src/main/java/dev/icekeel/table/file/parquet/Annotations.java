package dev.icekeel.table.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.icekeel.table.file.parquet.LogicalType.Decimal;
import dev.icekeel.table.file.parquet.LogicalType.Int;
import dev.icekeel.table.file.parquet.LogicalType.Plain;
import dev.icekeel.table.file.parquet.LogicalType.Time;
import dev.icekeel.table.file.parquet.LogicalType.Timestamp;
import dev.icekeel.table.file.parquet.LogicalType.Unit;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a field's logical type, or failing that the older converted type. */
final class Annotations {
  private Annotations() {}

  static LogicalType of(SchemaElement element) {
    var type = element.getLogicalType();
    if (type == null || !type.isSet()) {
      ConvertedType older = element.getConverted_type();
      return older == null ? Plain.NONE : converted(older, element);
    }
    return switch (type.getSetField()) {
      case DECIMAL -> new Decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
      case INTEGER -> new Int(type.getINTEGER().getBitWidth(), type.getINTEGER().isIsSigned());
      case TIME -> new Time(unit(type.getTIME().getUnit()), type.getTIME().isIsAdjustedToUTC());
      case TIMESTAMP ->
          new Timestamp(
              unit(type.getTIMESTAMP().getUnit()), type.getTIMESTAMP().isIsAdjustedToUTC());
      default -> Plain.valueOf(type.getSetField().name());
    };
  }

  private static Unit unit(@Nullable TimeUnit stored) {
    TimeUnit unit = requireNonNull(stored);
    return unit.isSetMILLIS() ? Unit.MILLIS : unit.isSetNANOS() ? Unit.NANOS : Unit.MICROS;
  }

  private static LogicalType converted(ConvertedType type, SchemaElement element) {
    return switch (type) {
      case UTF8 -> Plain.STRING;
      case MAP -> Plain.MAP;
      case MAP_KEY_VALUE -> Plain.MAP_KEY_VALUE;
      case LIST -> Plain.LIST;
      case ENUM -> Plain.ENUM;
      case DATE -> Plain.DATE;
      case JSON -> Plain.JSON;
      case BSON -> Plain.BSON;
      case INTERVAL -> Plain.INTERVAL;
      case DECIMAL -> new Decimal(element.getPrecision(), element.getScale());
      case TIME_MILLIS -> new Time(Unit.MILLIS, true);
      case TIME_MICROS -> new Time(Unit.MICROS, true);
      case TIMESTAMP_MILLIS -> new Timestamp(Unit.MILLIS, true);
      case TIMESTAMP_MICROS -> new Timestamp(Unit.MICROS, true);
      case UINT_8 -> new Int(8, false);
      case UINT_16 -> new Int(16, false);
      case UINT_32 -> new Int(32, false);
      case UINT_64 -> new Int(64, false);
      case INT_8 -> new Int(8, true);
      case INT_16 -> new Int(16, true);
      case INT_32 -> new Int(32, true);
      case INT_64 -> new Int(64, true);
    };
  }
}
