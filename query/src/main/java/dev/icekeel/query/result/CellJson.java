package dev.icekeel.query.result;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a cell as JSON. */
final class CellJson {
  private static final Pattern BEFORE_CHRIST = Pattern.compile("(\\d+)(-\\d+-\\d+) \\(BC\\)(.*)");
  private static final Pattern OFFSET_IN_HOURS = Pattern.compile(":[\\d.]+[+-]\\d\\d$");

  private CellJson() {}

  static String text(Cell cell) {
    var json = new StringBuilder();
    append(json, cell);
    return json.toString();
  }

  /** A scalar's text, with dates and times in ISO 8601; a nested value as JSON. */
  static String portableText(Cell cell) {
    return cell instanceof Cell.Scalar(Cell.Kind kind, String value) && kind == Cell.Kind.TEMPORAL
        ? iso(value)
        : cell.text();
  }

  static void append(StringBuilder json, Cell cell) {
    switch (cell) {
      case Cell.Null _ -> json.append("null");
      case Cell.Scalar(Cell.Kind kind, String value) -> {
        boolean finite =
            kind == Cell.Kind.NUMBER && Character.isDigit(value.charAt(value.length() - 1));
        if (finite || kind == Cell.Kind.BOOLEAN) {
          json.append(value);
        } else {
          quote(json, portableText(cell));
        }
      }
      case Cell.ListOf(List<Cell> elements) ->
          each(json, '[', elements, element -> append(json, element), ']');
      case Cell.Struct(List<Cell.Field> fields) ->
          each(json, '{', fields, field -> member(json, field.name(), field.value()), '}');
      case Cell.MapOf(List<Cell.Entry> entries) ->
          each(
              json,
              '{',
              entries,
              entry -> member(json, portableText(entry.key()), entry.value()),
              '}');
    }
  }

  private static void member(StringBuilder json, String name, Cell value) {
    quote(json, name);
    append(json.append(": "), value);
  }

  private static <T> void each(
      StringBuilder json, char open, List<T> items, Consumer<T> writer, char close) {
    json.append(open);
    for (int i = 0; i < items.size(); i++) {
      json.append(i == 0 ? "" : ", ");
      writer.accept(items.get(i));
    }
    json.append(close);
  }

  private static void quote(StringBuilder json, String text) {
    JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
    json.append('"');
  }

  private static String iso(String sql) {
    String text = sql;
    Matcher ancient = BEFORE_CHRIST.matcher(sql);
    if (ancient.matches()) {
      long year = Long.parseLong(ancient.group(1)) - 1;
      text =
          String.format(Locale.ROOT, "%s%04d", year == 0 ? "" : "-", year)
              + ancient.group(2)
              + ancient.group(3);
    } else if (sql.indexOf('-') > 4 && sql.lastIndexOf(':', sql.indexOf('-')) < 0) {
      text = "+" + sql;
    }
    return text.replace(' ', 'T') + (OFFSET_IN_HOURS.matcher(text).find() ? ":00" : "");
  }
}
