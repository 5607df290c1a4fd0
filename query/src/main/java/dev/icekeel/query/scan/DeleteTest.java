package dev.icekeel.query.scan;

import java.util.List;

/**
 * A row is deleted if some row of the table meets all the conditions.
 *
 * @param table has a column {@code source}, the path of the delete file, where deletes are marked
 * @param conditions with {@code {}} for the table's alias
 */
record DeleteTest(String table, List<String> conditions) {
  String antiJoin(String alias) {
    return " ANTI" + join(alias);
  }

  /** Keeps only the rows that {@link #antiJoin} would remove. */
  String semiJoin(String alias) {
    return " SEMI" + join(alias);
  }

  String source() {
    return "(SELECT min(d.source) FROM " + table + " d WHERE " + condition("d") + ")";
  }

  private String join(String alias) {
    return " JOIN " + table + " " + alias + " ON " + condition(alias);
  }

  private String condition(String alias) {
    return String.join(" AND ", conditions).replace("{}", alias);
  }
}
