package dev.icekeel.query.result;

import dev.icekeel.query.sql.Sql;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a cell as a SQL expression. */
final class CellSql {
  private static final Pattern EXACT_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  private CellSql() {}

  static String of(Cell cell, ColumnType type) {
    if (cell.isNull()) {
      return "NULL";
    } else if (cell instanceof Cell.Scalar scalar && type instanceof ColumnType.Scalar) {
      return scalar(scalar, type.name());
    } else if (cell instanceof Cell.ListOf list && type instanceof ColumnType.ListOf listType) {
      return join(list.elements().stream().map(each -> of(each, listType.element())), "[", "]");
    } else if (cell instanceof Cell.MapOf map && type instanceof ColumnType.MapOf mapType) {
      return join(
          map.entries().stream()
              .map(
                  each -> of(each.key(), mapType.key()) + ": " + of(each.value(), mapType.value())),
          "MAP {",
          "}");
    } else if (cell instanceof Cell.Struct struct && type instanceof ColumnType.Struct structType) {
      return join(
          IntStream.range(0, struct.fields().size())
              .mapToObj(i -> field(struct.fields().get(i), structType.fields().get(i).type())),
          "{",
          "}");
    }
    return Sql.text(cell.json()) + "::JSON::" + type.name();
  }

  private static String field(Cell.Field field, ColumnType type) {
    return Sql.text(field.name()) + ": " + of(field.value(), type);
  }

  private static String scalar(Cell.Scalar cell, String type) {
    String typed = Sql.text(cell.value()) + "::" + type;
    return switch (cell.kind()) {
      case BOOLEAN -> cell.value();
      case NUMBER ->
          EXACT_NUMBER.matcher(cell.value()).matches() && !type.matches("FLOAT|DOUBLE")
              ? cell.value()
              : typed;
      case TEXT -> type.matches("VARCHAR|ENUM.*") ? Sql.text(cell.value()) : typed;
      case TEMPORAL -> typed;
      case BINARY -> Sql.bytes(HexFormat.of().parseHex(cell.value()));
    };
  }

  private static String join(Stream<String> parts, String open, String close) {
    return parts.collect(Collectors.joining(", ", open, close));
  }
}
