package dev.icekeel.query.file;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.rows.FileColumn;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries values into DuckDB as text: bytes in hex, and nested values as JSON. A struct's fields
 * are named by their positions, and a map is a list of pairs.
 */
final class ColumnText {
  private static final JsonStringEncoder STRINGS = JsonStringEncoder.getInstance();

  private final StringBuilder json = new StringBuilder();

  /** The DuckDB type of a leaf's {@link LeafForm}. */
  static String typeOf(FileColumn.Leaf leaf) {
    return switch (LeafForm.of(leaf, true)) {
      case NATIVE, INT96 -> Sql.type(leaf.type());
      case COUNT -> "BIGINT";
      case HEX -> "VARCHAR";
    };
  }

  /**
   * The expression that gives a nested column its structure back. It fails rather than lose a
   * value.
   */
  static String parse(String text, FileColumn column) {
    return column.shape() instanceof FileColumn.Leaf
        ? text
        : "json_transform_strict(" + text + ", " + Sql.text(structure(column)) + ")";
  }

  private static String structure(FileColumn column) {
    return switch (column.shape()) {
      case FileColumn.Leaf leaf -> '"' + typeOf(leaf) + '"';
      case FileColumn.Struct struct when !struct.fields().isEmpty() -> structure(struct.fields());
      case FileColumn.ListOf list -> "[" + structure(list.element()) + "]";
      case FileColumn.MapOf _ -> "[" + structure(column.children()) + "]";
      // Of these it matters at most whether they are null.
      case FileColumn.Struct _, FileColumn.Foreign _ -> "\"VARCHAR\"";
    };
  }

  private static String structure(List<FileColumn> fields) {
    return "{" + Sql.list(fields.size(), i -> "\"f" + i + "\": " + structure(fields.get(i))) + "}";
  }

  /** Takes anything but a number or a boolean. */
  @Nullable String of(Object value, FileColumn column) {
    if (value instanceof String text) {
      return text;
    } else if (column.shape() instanceof FileColumn.Leaf) {
      return leaf(value);
    }
    json.setLength(0);
    append(value, column);
    return json.toString();
  }

  private static @Nullable String leaf(Object value) {
    return switch (value) {
      case String text -> text;
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case BigDecimal number -> number.toPlainString();
      // A float's own shortest digits could be rounded twice on their way back.
      case Number number -> Double.toString(number.doubleValue());
      case List<?> variant ->
          variant.getFirst() instanceof byte[] metadata && variant.getLast() instanceof byte[] bytes
              ? HexFormat.of().formatHex(metadata) + HexFormat.of().formatHex(bytes)
              : null;
      default -> throw new IllegalArgumentException("No column takes a " + value.getClass());
    };
  }

  private void append(@Nullable Object value, FileColumn column) {
    if (value == null
        || value instanceof Long
        || value instanceof Integer
        || value instanceof Boolean) {
      json.append(value);
      return;
    }
    switch (column.shape()) {
      case FileColumn.Struct struct -> appendFields((List<?>) value, struct.fields());
      case FileColumn.ListOf list ->
          appendEach((List<?>) value, each -> append(each, list.element()));
      case FileColumn.MapOf _ ->
          appendEach(
              (List<?>) value,
              pair -> appendFields((List<?>) Objects.requireNonNull(pair), column.children()));
      case FileColumn.Leaf _, FileColumn.Foreign _ -> appendText(leaf(value));
    }
  }

  private void appendText(@Nullable String text) {
    if (text == null) {
      json.append("null");
    } else {
      STRINGS.quoteAsString(text, json.append('"'));
      json.append('"');
    }
  }

  private void appendFields(List<?> values, List<FileColumn> fields) {
    json.append('{');
    for (int i = 0; i < fields.size(); i++) {
      json.append(i == 0 ? "\"f" : ",\"f").append(i).append("\":");
      append(values.get(i), fields.get(i));
    }
    json.append('}');
  }

  private void appendEach(List<?> items, Consumer<@Nullable Object> item) {
    json.append('[');
    for (int i = 0; i < items.size(); i++) {
      json.append(i == 0 ? "" : ",");
      item.accept(items.get(i));
    }
    json.append(']');
  }
}
