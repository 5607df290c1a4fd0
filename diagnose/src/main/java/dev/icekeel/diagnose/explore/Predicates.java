package dev.icekeel.diagnose.explore;

import dev.icekeel.query.sql.Keywords;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Columns and values as a person would type them in the filter box. */
public final class Predicates {
  private static final Pattern SHORT_NUMBER = Pattern.compile("-?[\\d.]{1,8}");

  private Predicates() {}

  /** The path to a field that lies outside lists and maps, quoted only where it must be. */
  public static String column(Schema schema, int fieldId) {
    return path(schema.asStruct(), fieldId).orElseThrow();
  }

  /**
   * A value as a SQL constant; empty where SQL has none. A quoted constant takes its column's type,
   * and so stays exact.
   */
  public static Optional<String> literal(Value value) {
    return Optional.ofNullable(
        switch (value) {
          case Value.Bool _, Value.Integral _, Value.Decimal _ -> value.text();
          case Value.Float32 _, Value.Float64 _ ->
              SHORT_NUMBER.matcher(value.text()).matches() ? value.text() : Sql.text(value.text());
          case Value.Text _, Value.Uuid _, Value.Time _ -> oneLine(Sql.text(value.text()));
          case Value.Date _, Value.Timestamp _ ->
              value.text().matches("(?!0000)\\d{4}-.*")
                  ? Sql.text(value.text().replace(" UTC", "+00"))
                  : null;
          case Value.Binary binary -> Sql.bytes(binary.value().toArray());
          case Value.Point _, Value.Variant _ -> null;
        });
  }

  /**
   * Spells control characters with chr(). A text field drops control characters without a word,
   * which would change the value.
   */
  private static String oneLine(String quoted) {
    String spelled =
        Pattern.compile("\\p{Cntrl}")
            .matcher(quoted)
            .replaceAll(control -> "' || chr(" + (int) control.group().charAt(0) + ") || '");
    return spelled.equals(quoted) ? quoted : "(" + spelled + ")";
  }

  private static Optional<String> path(Types.StructType struct, int fieldId) {
    List<String> names = Sql.names(struct);
    for (int i = 0; i < names.size(); i++) {
      Types.NestedField field = struct.fields().get(i);
      if (field.fieldId() == fieldId) {
        return Optional.of(Keywords.quotedIfNeeded(names.get(i)));
      }
      if (field.type() instanceof Types.StructType inner) {
        Optional<String> rest = path(inner, fieldId);
        if (rest.isPresent()) {
          return Optional.of(Keywords.quotedIfNeeded(names.get(i)) + "." + rest.get());
        }
      }
    }
    return Optional.empty();
  }
}
