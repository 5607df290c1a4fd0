package dev.icekeel.query.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.result.Cell;
import dev.icekeel.sample.Row;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Turns a result's cells into the Java values that a {@link Row} of the model holds. */
final class Cells {
  private Cells() {}

  static Row row(List<Cell> cells, Types.StructType type) {
    assertThat(cells).hasSameSizeAs(type.fields());
    return Row.of(
        IntStream.range(0, cells.size())
            .mapToObj(i -> value(cells.get(i), type.fields().get(i).type()))
            .toList());
  }

  private static Object value(Cell cell, Type type) {
    return switch (cell) {
      case Cell.Null _ -> null;
      case Cell.Scalar scalar -> scalar(scalar.value(), type);
      case Cell.Struct struct ->
          row(struct.fields().stream().map(Cell.Field::value).toList(), type.asStructType());
      case Cell.ListOf list ->
          list.elements().stream()
              .map(element -> value(element, type.asListType().elementType()))
              .toList();
      case Cell.MapOf map -> {
        Map<Object, Object> values = new LinkedHashMap<>();
        map.entries()
            .forEach(
                entry ->
                    values.put(
                        value(entry.key(), type.asMapType().keyType()),
                        value(entry.value(), type.asMapType().valueType())));
        yield values;
      }
    };
  }

  private static Object scalar(String text, Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP, TIMESTAMP_NANO ->
          text.contains("+")
              ? OffsetDateTime.parse(text.replace(' ', 'T'))
              : LocalDateTime.parse(text.replace(' ', 'T'));
      case UUID -> UUID.fromString(text);
      case FIXED, BINARY -> ByteBuffer.wrap(HexFormat.of().parseHex(text));
      default -> text;
    };
  }
}
