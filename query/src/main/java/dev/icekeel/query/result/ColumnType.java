package dev.icekeel.query.result;

import java.util.List;

/** The type of a result's column, or of a value inside one. */
public sealed interface ColumnType {
  /** As DuckDB spells it, such as {@code DECIMAL(9,2)} or {@code VARCHAR[]}. */
  String name();

  record Scalar(String name, Cell.Kind kind) implements ColumnType {}

  record Struct(String name, List<ResultColumn> fields) implements ColumnType {}

  record ListOf(String name, ColumnType element) implements ColumnType {}

  record MapOf(String name, ColumnType key, ColumnType value) implements ColumnType {}

  /** VARIANT or JSON, where each value has a shape of its own. */
  record Variant(String name) implements ColumnType {}

  static ColumnType parse(String name) {
    return new TypeNames(name).next();
  }

  default boolean isNumber() {
    return this instanceof Scalar scalar && scalar.kind() == Cell.Kind.NUMBER;
  }
}
