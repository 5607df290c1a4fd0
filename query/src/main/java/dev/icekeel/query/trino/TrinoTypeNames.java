package dev.icekeel.query.trino;

import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the driver's name of a type, in which the names of a row's fields are not quoted. */
final class TrinoTypeNames {
  private static final String ZONE = "( with time zone)?";
  private static final String SCALAR =
      "(interval year to month|interval day to second|\\w+)"
          + ZONE
          + "(\\([\\d, ]+\\))?"
          + ZONE
          + "(?=[,)]|$)";
  private static final Pattern ANY_SCALAR = Pattern.compile(SCALAR);

  /** A field's name ends where a type that is known begins. */
  private static final Pattern FIELD_NAME =
      Pattern.compile(
          "(?is)(?:(.*?) )??(?=(?:array|map|row)\\(|(?=(?:boolean|tinyint|smallint|integer|bigint|real|double|decimal|number|varchar|char|varbinary|json|date|time|timestamp|interval|uuid|ipaddress|geometry|unknown)\\b)"
              + SCALAR
              + ")");

  private final String text;
  private int at;

  private TrinoTypeNames(String text) {
    this.text = text;
  }

  static TrinoType parse(String text) {
    var names = new TrinoTypeNames(text);
    TrinoType type = names.type();
    names.require(names.at == text.length());
    return type;
  }

  private TrinoType type() {
    if (skip("array(")) {
      return closed(new TrinoType.Array(type()));
    } else if (skip("map(")) {
      TrinoType key = type();
      require(skip(", ") || skip(","));
      return closed(new TrinoType.MapOf(key, type()));
    } else if (skip("row(")) {
      return closed(struct());
    }
    Matcher scalar = take(ANY_SCALAR);
    boolean zoned = scalar.group(2) != null || scalar.group(4) != null;
    return new TrinoType.Scalar(
        scalar.group(1) + (zoned ? " with time zone" : ""),
        Objects.requireNonNullElse(scalar.group(3), ""));
  }

  private TrinoType struct() {
    List<String> names = new ArrayList<>();
    List<TrinoType> fields = new ArrayList<>();
    do {
      names.add(Objects.requireNonNullElse(take(FIELD_NAME).group(1), "field" + names.size()));
      fields.add(type());
    } while (skip(", ") || skip(","));
    return new TrinoType.Struct(names, fields);
  }

  private TrinoType closed(TrinoType type) {
    require(skip(")"));
    return type;
  }

  private Matcher take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    require(matcher.lookingAt());
    at = matcher.end();
    return matcher;
  }

  private boolean skip(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  private void require(boolean holds) {
    if (!holds) {
      throw new Refusal(
          "Icekeel cannot read Trino's type "
              + text
              + ". Cast that column to JSON, or select its fields.");
    }
  }
}
