package dev.icekeel.query.result;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.query.engine.EngineJson;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Carries values out of DuckDB as text, nested ones as JSON arrays of text. JDBC's own objects
 * depend on the machine's time zone and calendar and do not reach every value of every type.
 */
public final class CellTransfer {
  /** DuckDB's time to plan an encoding grows steeply with its depth. */
  private static final int MAX_DEPTH = 64;

  /** The midnight that starts 290309-12-22 BC, in microseconds since 1970. */
  private static final long FIRST_WHOLE_DAY = -9_223_372_022_400_000_000L;

  private CellTransfer() {}

  /** The expression that turns a value into what {@link #decode} reads. */
  public static String encode(String value, ColumnType type) {
    return "CAST(" + encode(value, type, 0) + " AS VARCHAR)";
  }

  private static String encode(String value, ColumnType type, int depth) {
    if (depth > MAX_DEPTH) {
      throw new Refusal(
          "A column of the result nests deeper than the limit of "
              + MAX_DEPTH
              + " levels. Leave it out, or select a field inside it.");
    }
    String each = "e" + depth;
    return switch (type) {
      case ColumnType.Scalar scalar when scalar.name().equals("TIMESTAMP") -> timestamp(value, "");
      case ColumnType.Scalar scalar when scalar.name().equals("TIMESTAMP WITH TIME ZONE") ->
          timestamp(value, "+00");
      case ColumnType.Scalar scalar ->
          scalar.kind() == Cell.Kind.BINARY
              ? "lower(hex(" + value + "))"
              : "CAST(" + value + " AS VARCHAR)";
      case ColumnType.Variant _ ->
          unlessNull(value, "CAST(CAST(" + value + " AS JSON) AS VARCHAR) || ''");
      case ColumnType.ListOf list -> each(value, each, encode(each, list.element(), depth + 1));
      case ColumnType.MapOf map ->
          each(
              "map_entries(" + value + ")",
              each,
              fields(each, List.of(map.key(), map.value()), depth + 1));
      case ColumnType.Struct struct when WideStructs.isWide(struct) ->
          WideStructs.encode(value, struct);
      case ColumnType.Struct struct ->
          unlessNull(
              value,
              fields(value, struct.fields().stream().map(ResultColumn::type).toList(), depth + 1));
    };
  }

  /**
   * The SQL that turns a timestamp into text. DuckDB holds the earliest four hours of 64-bit
   * microseconds, but cannot write their day.
   */
  private static String timestamp(String value, String offset) {
    String isEarly = "epoch_us(" + value + ") < " + FIRST_WHOLE_DAY;
    // DuckDB may cast a value that the CASE round the cast would have left out.
    String usual = "CAST(CASE WHEN " + isEarly + " THEN NULL ELSE " + value + " END AS VARCHAR)";
    String time = "CAST(make_timestamp(epoch_us(" + value + ") % 86400000000) AS TIME)";
    return "coalesce("
        + usual
        + ", '290309-12-21 (BC) ' || "
        + time
        + " || "
        + Sql.text(offset)
        + ")";
  }

  private static String each(String list, String element, String encoded) {
    return "to_json(list_transform(" + list + ", lambda " + element + ": " + encoded + "))";
  }

  private static String fields(String struct, List<ColumnType> types, int depth) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> encode(Sql.field(struct, i), types.get(i), depth))
        .collect(Collectors.joining(", ", "json_array(", ")"));
  }

  private static String unlessNull(String value, String encoded) {
    return "CASE WHEN " + value + " IS NOT NULL THEN " + encoded + " END";
  }

  public static Cell decode(@Nullable String text, ColumnType type) {
    if (text == null) {
      return new Cell.Null();
    }
    return switch (type) {
      case ColumnType.Scalar scalar ->
          new Cell.Scalar(scalar.kind(), scalar.kind() == Cell.Kind.NUMBER ? number(text) : text);
      case ColumnType.Variant _ -> variant(text);
      default -> decodeNested(EngineJson.parse(text), type);
    };
  }

  private static Cell decodeNested(JsonNode json, ColumnType type) {
    if (json.isNull()) {
      return new Cell.Null();
    }
    return switch (type) {
      case ColumnType.ListOf list ->
          new Cell.ListOf(
              json.valueStream().map(each -> decodeNested(each, list.element())).toList());
      case ColumnType.MapOf map ->
          new Cell.MapOf(json.valueStream().map(each -> entry(each, map)).toList());
      case ColumnType.Struct _ when json.isObject() -> WideStructs.decode(json, type);
      case ColumnType.Struct struct ->
          new Cell.Struct(
              IntStream.range(0, struct.fields().size())
                  .mapToObj(i -> field(json.path(i), struct.fields().get(i)))
                  .toList());
      case ColumnType.Scalar _, ColumnType.Variant _ -> decode(json.asText(), type);
    };
  }

  private static Cell.Entry entry(JsonNode pair, ColumnType.MapOf map) {
    return new Cell.Entry(
        decodeNested(pair.path(0), map.key()), decodeNested(pair.path(1), map.value()));
  }

  private static Cell.Field field(JsonNode value, ResultColumn field) {
    return new Cell.Field(field.name(), decodeNested(value, field.type()));
  }

  private static String number(String text) {
    return switch (text) {
      case "nan", "-nan" -> "NaN";
      case "inf" -> "Infinity";
      case "-inf" -> "-Infinity";
      default ->
          text.startsWith(".")
              ? "0" + text
              : text.startsWith("-.") ? "-0" + text.substring(1) : text;
    };
  }

  private static Cell variant(String json) {
    try (JsonParser parser = EngineJson.FACTORY.createParser(json)) {
      parser.nextToken();
      return variant(parser);
    } catch (IOException _) {
      // DuckDB's JSON type also takes text that is not quite JSON.
      return new Cell.Scalar(Cell.Kind.TEXT, json);
    }
  }

  private static Cell variant(JsonParser json) throws IOException {
    return switch (json.currentToken()) {
      case START_ARRAY -> {
        List<Cell> elements = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          elements.add(variant(json));
        }
        yield new Cell.ListOf(elements);
      }
      case START_OBJECT -> {
        List<Cell.Field> fields = new ArrayList<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
          json.nextToken();
          fields.add(new Cell.Field(name, variant(json)));
        }
        yield new Cell.Struct(fields);
      }
      case VALUE_NULL -> new Cell.Null();
      case VALUE_TRUE, VALUE_FALSE -> new Cell.Scalar(Cell.Kind.BOOLEAN, json.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          new Cell.Scalar(Cell.Kind.NUMBER, json.getText());
      default -> new Cell.Scalar(Cell.Kind.TEXT, json.getText());
    };
  }
}
