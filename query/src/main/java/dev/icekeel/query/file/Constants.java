package dev.icekeel.query.file;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.value.Value;
import java.util.Optional;
import org.apache.iceberg.types.Type;

/** Values from a table's metadata as SQL. They travel as text, of which DuckDB takes any amount. */
public final class Constants {
  private static final long MICROS_A_DAY = 86_400_000_000L;

  private Constants() {}

  public static String literal(Optional<Value> value, Type type) {
    return value
        .map(present -> decode(Sql.text(encode(present, type)), type))
        .orElse(Sql.nullOf(type));
  }

  /** The value may have an earlier or a later type of a column that was promoted. */
  static String encode(Value value, Type type) {
    long perMicro = type.typeId() == Type.TypeID.TIMESTAMP_NANO ? 1000 : 1;
    boolean isDate = type.typeId() == Type.TypeID.DATE;
    if (type.typeId() == Type.TypeID.STRING) {
      return value.text();
    }
    return switch (value) {
      case Value.Float32(float number) -> Double.toString(number);
      case Value.Float64(double number) -> Double.toString(number);
      case Value.Date(int days) -> Long.toString(isDate ? days : days * MICROS_A_DAY * perMicro);
      case Value.Time(long micros) -> Long.toString(micros);
      case Value.Timestamp time ->
          Long.toString(
              isDate ? Math.floorDiv(time.instant().getEpochSecond(), 86_400) : time.ticks());
      default -> value.text();
    };
  }

  static String decode(String text, Type type) {
    return type.typeId() == Type.TypeID.BINARY || type.typeId() == Type.TypeID.FIXED
        ? "from_hex(" + text + ")"
        : Sql.fromStored(text, type);
  }
}
