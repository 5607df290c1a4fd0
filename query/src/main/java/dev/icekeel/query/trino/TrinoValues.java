package dev.icekeel.query.trino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.work.Refusal;
import io.trino.jdbc.RowField;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Carries values from Trino into DuckDB as text, nested ones as JSON arrays of text, so that they
 * are shown, sorted and exported just as DuckDB's own are.
 */
final class TrinoValues {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private TrinoValues() {}

  static @Nullable String read(ResultSet row, int column, TrinoType type) throws SQLException {
    if (type instanceof TrinoType.Scalar scalar) {
      // As text, a date or time is what the server sent.
      Object value =
          scalar.name().equals("varbinary") ? row.getBytes(column) : row.getString(column);
      return value == null ? null : text(value, scalar);
    }
    Object value = row.getObject(column);
    return value == null ? null : json(value, type).toString();
  }

  private static JsonNode json(@Nullable Object value, TrinoType type) throws SQLException {
    if (value == null) {
      return JSON.nullNode();
    } else if (type instanceof TrinoType.Scalar scalar) {
      return JSON.textNode(text(value, scalar));
    }
    ArrayNode items = JSON.arrayNode();
    List<TrinoType> parts = type.parts();
    switch (value) {
      case Array array ->
          items.addAll((ArrayNode) json(Arrays.asList((Object[]) array.getArray()), type));
      case List<?> list -> {
        for (Object element : list) {
          items.add(json(element, parts.getFirst()));
        }
      }
      case Map<?, ?> map -> {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          items
              .addArray()
              .add(json(entry.getKey(), parts.getFirst()))
              .add(json(entry.getValue(), parts.getLast()));
        }
      }
      case io.trino.jdbc.Row struct when struct.getFields().size() == parts.size() -> {
        for (RowField field : struct.getFields()) {
          items.add(json(field.getValue(), parts.get(field.getOrdinal())));
        }
      }
      default ->
          throw new Refusal(
              "A nested value from Trino does not fit its type. Cast the column to JSON, or select its fields.");
    }
    return items;
  }

  private static String text(Object value, TrinoType.Scalar type) {
    return switch (value) {
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case BigDecimal number -> number.toPlainString();
      case String time when engineType(type).startsWith("TIMESTAMPTZ") ->
          withOffset(unsigned(time));
      case String time when type.isTemporal() -> unsigned(time);
      default -> value.toString();
    };
  }

  /** Drops the plus that Trino puts before a year of five digits. */
  private static String unsigned(String time) {
    return time.startsWith("+") ? time.substring(1) : time;
  }

  private static String withOffset(String time) {
    int space = time.lastIndexOf(' ');
    String local = time.substring(0, space);
    var rules = ZoneId.of(time.substring(space + 1)).getRules();
    List<ZoneOffset> offsets =
        rules.isFixedOffset()
            ? List.of(rules.getOffset(Instant.EPOCH))
            : rules.getValidOffsets(LocalDateTime.parse(local.replace(' ', 'T')));
    if (offsets.size() != 1) {
      throw new Refusal(
          "Trino's value "
              + time
              + " does not say which instant it is, since the clocks changed then. Select it AT TIME ZONE 'UTC', or cast it to varchar.");
    }
    return local + offsets.getFirst().getId();
  }

  /** The DuckDB expression that turns what {@link #read} gave into a value. */
  static String decode(String text, TrinoType type) {
    return decode(text, type, 0);
  }

  private static String decode(String value, TrinoType type, int depth) {
    String each = "e" + depth;
    return switch (type) {
      case TrinoType.Scalar scalar -> {
        String text = depth == 0 ? value : "json_extract_string(" + value + ", '$')";
        yield scalar.name().equals("varbinary")
            ? "from_hex(" + text + ")"
            : "CAST(" + text + " AS " + engineType(scalar) + ")";
      }
      case TrinoType.Array array -> each(value, each, decode(each, array.element(), depth + 1));
      case TrinoType.MapOf map ->
          "map_from_entries("
              + each(value, each, struct(each, List.of("key", "value"), map.parts(), depth))
              + ")";
      case TrinoType.Struct struct ->
          "CASE WHEN "
              + items(value)
              + " IS NOT NULL THEN "
              + struct(value, Sql.distinct(struct.names(), Sql::fold), struct.fields(), depth)
              + " END";
    };
  }

  private static String items(String json) {
    return "CAST(CAST(" + json + " AS JSON) AS JSON[])";
  }

  private static String each(String json, String element, String decoded) {
    return "list_transform(" + items(json) + ", lambda " + element + ": " + decoded + ")";
  }

  private static String struct(String json, List<String> names, List<TrinoType> types, int depth) {
    var fields = new StringJoiner(", ", "struct_pack(", ")");
    for (int i = 0; i < names.size(); i++) {
      String value = decode("json_extract(" + json + ", " + i + ")", types.get(i), depth + 1);
      fields.add(Sql.identifier(names.get(i)) + " := " + value);
    }
    return fields.toString();
  }

  /** The DuckDB type for a Trino type, or text if none holds its values exactly. */
  private static String engineType(TrinoType.Scalar type) {
    return switch (type.name()) {
      case "boolean",
          "tinyint",
          "smallint",
          "integer",
          "bigint",
          "real",
          "double",
          "decimal",
          "date",
          "uuid",
          "json" ->
          type.name().toUpperCase(Locale.ROOT) + type.arguments();
      case "time" -> type.precision() <= 6 ? "TIME" : "VARCHAR";
      case "timestamp" -> timestamp("TIMESTAMP", type);
      case "timestamp with time zone" -> timestamp("TIMESTAMPTZ", type);
      default -> "VARCHAR";
    };
  }

  private static String timestamp(String name, TrinoType.Scalar type) {
    return type.precision() <= 6 ? name : type.precision() <= 9 ? name + "_NS" : "VARCHAR";
  }
}
