package dev.icekeel.diagnose.diff;

import dev.icekeel.query.sql.Sql;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * SQL text that is equal for two values only if they are the same: NaN equals NaN, 0.0 is not -0.0,
 * and the order of a map's entries does not count.
 */
final class ExactText {
  private ExactText() {}

  static String of(String value, Type type) {
    return of(value, type, 0);
  }

  private static String of(String value, Type type, int depth) {
    String item = "e" + depth;
    String text =
        switch (type.typeId()) {
          case STRUCT -> {
            List<Types.NestedField> fields = type.asStructType().fields();
            yield IntStream.range(0, fields.size())
                .mapToObj(i -> of(Sql.field(value, i), fields.get(i).type(), depth) + ", ")
                .collect(Collectors.joining("", "concat_ws(',', '(', ", "')')"));
          }
          case LIST ->
              joined(each(value, item, of(item, type.asListType().elementType(), depth + 1)));
          case MAP -> {
            String key = of("(" + item + ")['key']", type.asMapType().keyType(), depth + 1);
            String held = of("(" + item + ")['value']", type.asMapType().valueType(), depth + 1);
            String entries = each("map_entries(" + value + ")", item, key + " || '=' || " + held);
            yield joined("list_sort(" + entries + ")");
          }
          case VARIANT -> "hex(CAST(CAST(" + value + " AS JSON) AS VARCHAR))";
          case FLOAT, DOUBLE ->
              "CASE WHEN isnan(" + value + ") THEN 'nan' ELSE CAST(" + value + " AS VARCHAR) END";
          default -> "hex(CAST(" + value + " AS VARCHAR))";
        };
    return "(CASE WHEN " + value + " IS NULL THEN 'null' ELSE " + text + " END)";
  }

  private static String each(String list, String item, String expression) {
    return "list_transform(" + list + ", lambda " + item + ": " + expression + ")";
  }

  private static String joined(String list) {
    return "concat('[', array_to_string(" + list + ", ','), ']')";
  }
}
