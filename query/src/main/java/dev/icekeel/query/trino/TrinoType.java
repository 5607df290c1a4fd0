package dev.icekeel.query.trino;

import dev.icekeel.query.sql.Sql;
import java.util.List;
import java.util.function.IntFunction;

/** The type of a column that Trino gives, or of a value inside one. */
sealed interface TrinoType {
  /**
   * A type without parts.
   *
   * @param name such as {@code decimal} or {@code timestamp with time zone}
   * @param arguments such as {@code (9,2)}, or empty
   */
  record Scalar(String name, String arguments) implements TrinoType {
    boolean isTemporal() {
      return name.equals("date") || name.startsWith("time");
    }

    /** Digits after the seconds. */
    int precision() {
      return arguments.isEmpty() ? 3 : Integer.parseInt(arguments.replaceAll("\\D", ""));
    }
  }

  record Array(TrinoType element) implements TrinoType {}

  record MapOf(TrinoType key, TrinoType value) implements TrinoType {}

  record Struct(List<String> names, List<TrinoType> fields) implements TrinoType {}

  default List<TrinoType> parts() {
    return switch (this) {
      case Scalar _ -> List.of();
      case Array array -> List.of(array.element());
      case MapOf map -> List.of(map.key(), map.value());
      case Struct struct -> struct.fields();
    };
  }

  /**
   * Whether a date or time is nested in it. The driver would round those, and put them in the
   * machine's zone and calendar.
   */
  default boolean nestsTimes() {
    return parts().stream()
        .anyMatch(part -> part instanceof Scalar scalar ? scalar.isTemporal() : part.nestsTimes());
  }

  /** For a cast in Trino: the same shape, with text in place of dates and times. */
  default String withTimesAsText() {
    return switch (this) {
      case Scalar scalar ->
          scalar.isTemporal() || scalar.name().equals("unknown")
              ? "varchar"
              : scalar.name() + scalar.arguments();
      case Array array -> "array(" + array.element().withTimesAsText() + ")";
      case MapOf map ->
          "map(" + map.key().withTimesAsText() + ", " + map.value().withTimesAsText() + ")";
      case Struct(List<String> names, List<TrinoType> fields) -> {
        IntFunction<String> field =
            i -> Sql.identifier(names.get(i)) + " " + fields.get(i).withTimesAsText();
        yield "row(" + Sql.list(fields.size(), field) + ")";
      }
    };
  }
}
