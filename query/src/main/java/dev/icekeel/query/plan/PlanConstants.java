package dev.icekeel.query.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Reads the constants of a plan. */
final class PlanConstants {
  private static final long MICROS_A_DAY = 86_400_000_000L;

  private PlanConstants() {}

  /** Empty for a null, an infinite time, or a constant that is not exactly of the column's type. */
  static Optional<Value> of(JsonNode constant, Type type) {
    JsonNode value = constant.path("value");
    if (value.isMissingNode()
        || value.isNull()
        || !typeName(constant.path("type")).equals(Sql.type(type))) {
      return Optional.empty();
    }
    long count = value.asLong();
    boolean finite = value.isIntegralNumber() && count != Long.MAX_VALUE && count > -Long.MAX_VALUE;
    return Optional.ofNullable(
        switch (type) {
          case Types.BooleanType _ -> new Value.Bool(value.asBoolean());
          case Types.IntegerType _, Types.LongType _ -> new Value.Integral(count);
          case Types.FloatType _ when value.isNumber() ->
              new Value.Float32((float) value.asDouble());
          case Types.DoubleType _ when value.isNumber() -> new Value.Float64(value.asDouble());
          case Types.DecimalType decimal ->
              new Value.Decimal(new BigDecimal(unscaled(value), decimal.scale()));
          case Types.DateType _
              when finite && count < Integer.MAX_VALUE && count > -Integer.MAX_VALUE ->
              new Value.Date((int) count);
          case Types.TimeType _ when finite && count < MICROS_A_DAY -> new Value.Time(count);
          case Types.TimestampType time when finite ->
              new Value.Timestamp(count, false, time.shouldAdjustToUTC());
          case Types.TimestampNanoType time when finite ->
              new Value.Timestamp(count, true, time.shouldAdjustToUTC());
          case Types.StringType _ when value.isTextual() -> new Value.Text(value.asText());
          // DuckDB flips the top bit, so that signed order is the order of the text.
          case Types.UUIDType _ ->
              new Value.Uuid(
                  new UUID(
                      value.path("upper").asLong() ^ Long.MIN_VALUE,
                      value.path("lower").bigIntegerValue().longValue()));
          case Types.BinaryType _, Types.FixedType _ when value.isTextual() ->
              new Value.Binary(Bytes.of(Sql.parseBlob(value.asText())));
          default -> null;
        });
  }

  private static String typeName(JsonNode type) {
    JsonNode info = type.path("type_info");
    String id = type.path("id").asText();
    if (id.equals("DECIMAL")) {
      return "DECIMAL(" + info.path("width").asInt() + "," + info.path("scale").asInt() + ")";
    }
    // Text with a collation has another order than Iceberg's.
    return id.replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ") + info.path("collation").asText();
  }

  private static BigInteger unscaled(JsonNode value) {
    return value.isObject()
        ? value
            .path("upper")
            .bigIntegerValue()
            .shiftLeft(Long.SIZE)
            .add(value.path("lower").bigIntegerValue())
        : value.bigIntegerValue();
  }
}
