package dev.icekeel.query.result;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.query.sql.Sql;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.stream.Collectors;

/**
 * Carries a struct of many scalars out of DuckDB in one cast. Taking its fields one by one copies
 * the whole type for each, which takes a minute for the statistics of 2,000 columns.
 */
final class WideStructs {
  private static final int FEWEST_SCALARS = 64;

  private WideStructs() {}

  static boolean isWide(ColumnType.Struct struct) {
    return holdsOnlyScalars(struct) && scalars(struct) >= FEWEST_SCALARS;
  }

  /** A JSON object of text. */
  static String encode(String value, ColumnType.Struct struct) {
    return "to_json(CAST(" + value + " AS " + asText(struct) + "))";
  }

  static Cell decode(JsonNode json, ColumnType type) {
    if (json.isNull()) {
      return new Cell.Null();
    }
    if (type instanceof ColumnType.Struct struct) {
      Iterator<JsonNode> values = json.values();
      return new Cell.Struct(
          struct.fields().stream()
              .map(field -> new Cell.Field(field.name(), decode(values.next(), field.type())))
              .toList());
    }
    boolean isBinary =
        type instanceof ColumnType.Scalar scalar && scalar.kind() == Cell.Kind.BINARY;
    String text = isBinary ? HexFormat.of().formatHex(Sql.parseBlob(json.asText())) : json.asText();
    return CellTransfer.decode(text, type);
  }

  private static boolean holdsOnlyScalars(ColumnType type) {
    return type instanceof ColumnType.Struct struct
        ? struct.name().startsWith("STRUCT(")
            && struct.fields().stream().allMatch(field -> holdsOnlyScalars(field.type()))
        : type instanceof ColumnType.Scalar;
  }

  private static int scalars(ColumnType type) {
    return type instanceof ColumnType.Struct struct
        ? struct.fields().stream().mapToInt(field -> scalars(field.type())).sum()
        : 1;
  }

  private static String asText(ColumnType type) {
    return type instanceof ColumnType.Struct struct
        ? struct.fields().stream()
            .map(field -> Sql.identifier(field.name()) + " " + asText(field.type()))
            .collect(Collectors.joining(", ", "STRUCT(", ")"))
        : "VARCHAR";
  }
}
