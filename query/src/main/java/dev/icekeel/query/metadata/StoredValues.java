package dev.icekeel.query.metadata;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.duckdb.DuckDBAppender;

/** Hands values to DuckDB in the form that {@link Sql#fromStored} takes. */
final class StoredValues {
  private StoredValues() {}

  static String columnType(Type type) {
    return switch (type.typeId()) {
      case INTEGER, DATE, TIME, TIMESTAMP, TIMESTAMP_NANO -> "BIGINT";
      case DECIMAL, UUID -> "VARCHAR";
      default -> Sql.type(type);
    };
  }

  /** Appends nothing, and returns false, if the value is not of the type. */
  static boolean append(Value value, Type type, DuckDBAppender appender) throws SQLException {
    Type.TypeID id = type.typeId();
    switch (value) {
      case Value.Bool(boolean flag) when id == Type.TypeID.BOOLEAN -> appender.append(flag);
      case Value.Integral(long number)
          when id == Type.TypeID.LONG || (id == Type.TypeID.INTEGER && number == (int) number) ->
          appender.append(number);
      case Value.Float32(float number) when id == Type.TypeID.FLOAT -> appender.append(number);
      case Value.Float64(double number) when id == Type.TypeID.DOUBLE -> appender.append(number);
      case Value.Decimal(BigDecimal number)
          when type instanceof Types.DecimalType decimal
              && number.precision() <= decimal.precision() ->
          appender.append(value.text());
      case Value.Date(int days) when id == Type.TypeID.DATE -> appender.append((long) days);
      case Value.Time(long micros) when id == Type.TypeID.TIME -> appender.append(micros);
      case Value.Timestamp time
          when id == (time.nanos() ? Type.TypeID.TIMESTAMP_NANO : Type.TypeID.TIMESTAMP) ->
          appender.append(time.ticks());
      case Value.Text _, Value.Point _ when id == Type.TypeID.STRING ->
          appender.append(value.text());
      case Value.Uuid _ when id == Type.TypeID.UUID -> appender.append(value.text());
      case Value.Binary(Bytes bytes) when id == Type.TypeID.BINARY || id == Type.TypeID.FIXED ->
          appender.append(bytes.toArray());
      default -> {
        return false;
      }
    }
    return true;
  }
}
