package dev.icekeel.query.result;

import java.util.List;

/** A value of a result. Scalars are held as exact text, so nothing is rounded or shifted. */
public sealed interface Cell {

  enum Kind {
    BOOLEAN,
    /** Exact digits, or NaN, Infinity or -Infinity. */
    NUMBER,
    TEXT,
    /** A date, time or timestamp as SQL writes it, with its offset if it has a zone. */
    TEMPORAL,
    /** In lower-case hex. */
    BINARY
  }

  record Null() implements Cell {}

  record Scalar(Kind kind, String value) implements Cell {}

  record Struct(List<Field> fields) implements Cell {}

  record ListOf(List<Cell> elements) implements Cell {}

  record MapOf(List<Entry> entries) implements Cell {}

  record Field(String name, Cell value) {}

  record Entry(Cell key, Cell value) {}

  default boolean isNull() {
    return this instanceof Null;
  }

  /** For display: "NULL", a scalar's text, or a nested value as JSON on one line. */
  default String text() {
    return switch (this) {
      case Null _ -> "NULL";
      case Scalar scalar -> scalar.value();
      case Struct _, ListOf _, MapOf _ -> json();
    };
  }

  /** About what the value takes of the heap. */
  default long bytes() {
    long objects = 64;
    return objects
        + switch (this) {
          case Null _ -> 0L;
          case Scalar scalar -> (long) Character.BYTES * scalar.value().length();
          case Struct struct ->
              struct.fields().stream().mapToLong(field -> field.value().bytes()).sum();
          case ListOf list -> list.elements().stream().mapToLong(Cell::bytes).sum();
          case MapOf map ->
              map.entries().stream()
                  .mapToLong(entry -> entry.key().bytes() + entry.value().bytes())
                  .sum();
        };
  }

  default String json() {
    return CellJson.text(this);
  }

  /** An expression that gives this value. */
  default String sql(ColumnType type) {
    return CellSql.of(this, type);
  }
}
