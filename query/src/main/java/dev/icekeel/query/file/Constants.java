package dev.icekeel.query.file;

import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.value.TimeCounts;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Quotation;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.types.Type;

/** Values from a table's metadata as SQL. They travel as text, of which DuckDB takes any amount. */
public final class Constants {

  private Constants() {}

  public static String literal(Optional<Value> value, Type type) {
    return value
        .map(present -> decode(Sql.text(encode(present, type)), type))
        .orElse(Sql.nullOf(type));
  }

  /** The value may have an earlier or a later type of a column that was promoted. */
  static String encode(Value value, Type type) {

    if (type.typeId() == Type.TypeID.STRING) {
      return value.text();
    }
    return switch (value) {
      case Value.Float32(float number) -> Double.toString(number);
      case Value.Float64(double number) -> Double.toString(number);
      case Value.Date(int days) -> count(value, days, TimeUnit.DAYS, type);
      case Value.Time(long micros) -> Long.toString(micros);
      case Value.Timestamp time ->
          count(
              value,
              time.ticks(),
              time.nanos() ? TimeUnit.NANOSECONDS : TimeUnit.MICROSECONDS,
              type);
      default -> value.text();
    };
  }

  private static String count(Value value, long count, TimeUnit unit, Type type) {
    return Long.toString(
        TimeCounts.convert(count, unit, TimeCounts.unitOf(type))
            .orElseThrow(
                () ->
                    new QueryException(
                        "The table's metadata holds "
                            + Quotation.of(value.text())
                            + ", which lies outside the range of "
                            + type
                            + ".")));
  }

  static String decode(String text, Type type) {
    return type.typeId() == Type.TypeID.BINARY || type.typeId() == Type.TypeID.FIXED
        ? "from_hex(" + text + ")"
        : Sql.fromStored(text, type);
  }
}
