package dev.icekeel.viewers.explore.facts;

import dev.icekeel.table.value.Value;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;

/** Columns and values as a person would type them in the filter box. */
public final class Predicates {
  private static final Pattern SHORT_NUMBER = Pattern.compile("-?[\\d.]{1,8}");

  private Predicates() {}

  public static String column(Schema schema, int fieldId) {
    return schema.findColumnName(fieldId);
  }

  /**
   * Empty for what SQL has no constant for. A quoted constant takes its column's type, and so stays
   * exact.
   */
  public static Optional<String> literal(Value value) {
    return Optional.ofNullable(
        switch (value) {
          case Value.Bool _, Value.Integral _, Value.Decimal _ -> value.text();
          case Value.Float32 _, Value.Float64 _ ->
              SHORT_NUMBER.matcher(value.text()).matches() ? value.text() : quoted(value.text());
          case Value.Text _, Value.Uuid _, Value.Time _ -> quoted(value.text());
          case Value.Date _, Value.Timestamp _ ->
              value.text().matches("(?!0000)\\d{4}-.*")
                  ? quoted(value.text().replace(" UTC", "+00"))
                  : null;
          case Value.Binary binary -> "from_hex('" + binary.text() + "')";
          case Value.Point _, Value.Variant _ -> null;
        });
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
