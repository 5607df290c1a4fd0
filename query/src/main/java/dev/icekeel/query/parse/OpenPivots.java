package dev.icekeel.query.parse;

import dev.icekeel.query.sql.Rewrite.Edit;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Tokens;
import java.util.ArrayList;
import java.util.List;

/**
 * Handles a PIVOT whose columns come from the data. DuckDB gives no syntax tree for one, so it gets
 * made-up columns, and that tree names the same tables.
 */
public final class OpenPivots {
  private OpenPivots() {}

  public static boolean areIn(String query) {
    return Sql.fold(query).contains("pivot") && !close(new Tokens(query)).isEmpty();
  }

  static List<Edit> close(Tokens tokens) {
    List<Edit> edits = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is("pivot", "pivot_wider") && (i == 0 || tokens.get(i - 1).is("(", ")"))) {
        int at = skip(tokens, i + 1, "on", "using", ")");
        boolean more = tokens.get(at).is("on");
        while (more) {
          int end = skip(tokens, at + 1, ",", "using", "group", "order", "limit", ")");
          if (skip(tokens, at + 1, "in") >= end) {
            edits.add(Edit.insert(tokens.get(end - 1).end(), " IN (1)"));
          }
          more = tokens.get(end).is(",");
          at = end;
        }
      }
    }
    return edits;
  }

  private static int skip(Tokens tokens, int from, String... until) {
    int at = from;
    while (at < tokens.size() && !tokens.get(at).is(until)) {
      at = tokens.after(at);
    }
    return at;
  }
}
