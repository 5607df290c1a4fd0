package dev.icekeel.sample;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.variants.Variant;
import org.jspecify.annotations.Nullable;

/** Converts between {@link Row} and the records of Iceberg's generic readers and writers. */
final class Records {
  private Records() {}

  static Record toRecord(Types.StructType type, Row row) {
    List<@Nullable Object> values = row.values();
    if (values.size() > type.fields().size()) {
      throw new IllegalArgumentException("Row " + row + " has too many values for " + type);
    }
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.size(); i++) {
      record.set(i, toGeneric(type.fields().get(i).type(), values.get(i)));
    }
    return record;
  }

  static Row toRow(Types.StructType type, Record record) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < type.fields().size(); i++) {
      values.add(fromGeneric(type.fields().get(i).type(), record.get(i)));
    }
    return new Row(type.fields().stream().map(Types.NestedField::name).toList(), values);
  }

  private static @Nullable Object toGeneric(Type type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.typeId()) {
      case INTEGER -> Math.toIntExact(((Number) value).longValue());
      case LONG -> ((Number) value).longValue();
      case FLOAT -> ((Number) value).floatValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case DECIMAL -> new BigDecimal(value.toString()).setScale(((Types.DecimalType) type).scale());
      case DATE -> LocalDate.parse(value.toString());
      case TIME -> LocalTime.parse(value.toString());
      case TIMESTAMP -> timestamp(value, ((Types.TimestampType) type).shouldAdjustToUTC());
      case TIMESTAMP_NANO -> timestamp(value, ((Types.TimestampNanoType) type).shouldAdjustToUTC());
      case UUID -> UUID.fromString(value.toString());
      case FIXED -> bytes(value);
      case BINARY, GEOMETRY, GEOGRAPHY -> ByteBuffer.wrap(bytes(value));
      case VARIANT -> value instanceof Variant ? value : JsonVariants.parse(value.toString());
      case STRUCT -> toRecord(type.asStructType(), (Row) value);
      case LIST, MAP -> convertElements(type, value, Records::toGeneric);
      case BOOLEAN, STRING, UNKNOWN -> value;
    };
  }

  private static @Nullable Object fromGeneric(Type type, @Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Record record -> toRow(type.asStructType(), record);
      case byte[] bytes -> ByteBuffer.wrap(bytes);
      default -> type.isNestedType() ? convertElements(type, value, Records::fromGeneric) : value;
    };
  }

  private static Object convertElements(
      Type type, Object value, BiFunction<Type, @Nullable Object, @Nullable Object> convert) {
    if (value instanceof Map<?, ?> map) {
      Types.MapType mapType = type.asMapType();
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      map.forEach(
          (k, v) ->
              converted.put(
                  convert.apply(mapType.keyType(), k), convert.apply(mapType.valueType(), v)));
      return converted;
    }
    List<@Nullable Object> converted = new ArrayList<>();
    for (Object element : (List<?>) value) {
      converted.add(convert.apply(type.asListType().elementType(), element));
    }
    return converted;
  }

  private static Object timestamp(Object value, boolean zoned) {
    if (value instanceof OffsetDateTime || value instanceof LocalDateTime) {
      return value;
    }
    String text = value.toString().replace(' ', 'T');
    if (!zoned) {
      return LocalDateTime.parse(text);
    }
    return OffsetDateTime.parse(text.matches(".*T.*[Z+-].*") ? text : text + "Z");
  }

  private static byte[] bytes(Object value) {
    return switch (value) {
      case byte[] bytes -> bytes;
      case ByteBuffer buffer -> ByteBuffers.toByteArray(buffer);
      default -> HexFormat.of().parseHex(value.toString());
    };
  }
}
