package dev.icekeel.viewers.query;

import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.sql.Script;
import dev.icekeel.table.TableState;
import dev.icekeel.viewers.sql.Statement;
import java.util.regex.Pattern;

/** A statement with all that its answer depends on. */
record QueryRequest(Statement statement, TableState state, QueryOptions options) {
  private static final Pattern WHOLE_TABLE =
      Pattern.compile("(?i)(select\\s+\\*\\s+)?from\\s+[\\w.$\"]+");

  /** The same request at another snapshot, where a large download must be allowed again. */
  QueryRequest at(TableState other) {
    return new QueryRequest(
        statement, other, options.downloadingUpTo(QueryOptions.USUAL_DOWNLOAD_LIMIT));
  }

  QueryRequest pruning(boolean prune) {
    return new QueryRequest(
        statement,
        state,
        new QueryOptions(prune, options.partial()).downloadingUpTo(options.downloadLimit()));
  }

  QueryRequest allowingPartial() {
    return new QueryRequest(
        statement,
        state,
        new QueryOptions(options.prune(), true).downloadingUpTo(options.downloadLimit()));
  }

  QueryRequest withoutDownloadLimit() {
    return new QueryRequest(statement, state, options.downloadingUpTo(Long.MAX_VALUE));
  }

  /** SQL for those rows of the answer that meet a condition. */
  String narrowedTo(String condition) {
    String sql = Script.statements(statement.text()).getLast().of(statement.text());
    return (WHOLE_TABLE.matcher(sql).matches() ? sql : "select * from (\n" + sql + "\n)")
        + " where "
        + condition;
  }
}
