package dev.icekeel.query.metadata;

import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.duckdb.DuckDBAppender;

/** A column of a metadata table, and how to get it from a row of type {@code R}. */
sealed interface MetadataField<R> {
  String name();

  /** A primitive; empty is NULL. */
  record Scalar<R>(String name, Type type, Function<R, Optional<Value>> value)
      implements MetadataField<R> {}

  /** A list or map, which is handed over whole. */
  record Container<R>(String name, Type type, Writer<R> writer) implements MetadataField<R> {}

  record Struct<R>(String name, List<MetadataField<R>> fields) implements MetadataField<R> {}

  interface Writer<R> {
    void append(R row, DuckDBAppender appender) throws SQLException;
  }

  static <R> MetadataField<R> text(String name, Function<R, Optional<String>> value) {
    return new Scalar<>(name, Types.StringType.get(), row -> value.apply(row).map(Value.Text::new));
  }

  static <R> MetadataField<R> bigint(String name, Function<R, OptionalLong> value) {
    return number(name, Types.LongType.get(), value);
  }

  static <R> MetadataField<R> integer(String name, Function<R, OptionalLong> value) {
    return number(name, Types.IntegerType.get(), value);
  }

  static <R> MetadataField<R> binary(String name, Function<R, Optional<Bytes>> value) {
    return new Scalar<>(
        name, Types.BinaryType.get(), row -> value.apply(row).map(Value.Binary::new));
  }

  static <R> MetadataField<R> instant(String name, Function<R, Optional<Instant>> value) {
    return new Scalar<>(
        name,
        Types.TimestampType.withZone(),
        row ->
            value
                .apply(row)
                .map(time -> new Value.Timestamp(time.toEpochMilli() * 1000, false, true)));
  }

  static <R> MetadataField<R> list(
      String name, Type element, Function<R, Optional<? extends List<?>>> value) {
    return new Container<>(
        name,
        Types.ListType.ofOptional(0, element),
        (row, appender) -> appender.append(value.apply(row).orElse(null)));
  }

  static <R> MetadataField<R> map(
      String name, Type key, Type element, Function<R, Optional<? extends Map<?, ?>>> value) {
    return new Container<>(
        name,
        Types.MapType.ofOptional(0, 1, key, element),
        (row, appender) -> appender.append(value.apply(row).orElse(null)));
  }

  static OptionalLong widen(OptionalInt number) {
    return number.isPresent() ? OptionalLong.of(number.getAsInt()) : OptionalLong.empty();
  }

  private static <R> MetadataField<R> number(
      String name, Type type, Function<R, OptionalLong> value) {
    return new Scalar<>(
        name,
        type,
        row -> {
          OptionalLong number = value.apply(row);
          return number.isPresent()
              ? Optional.of(new Value.Integral(number.getAsLong()))
              : Optional.empty();
        });
  }
}
