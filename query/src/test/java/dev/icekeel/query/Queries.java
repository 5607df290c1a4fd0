package dev.icekeel.query;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.TableState;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs SQL on a test table, through one session for all tests. */
public final class Queries {
  public static final QuerySession SESSION = new QuerySession();

  private Queries() {}

  public static TableState state(TestTable table) {
    try (Source source =
        Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE)) {
      return source.loadSelected(Progress.NONE).table().now();
    }
  }

  static QueryResult run(TestTable table, String sql) {
    return run(table, sql, QueryOptions.DEFAULT);
  }

  static QueryResult run(TestTable table, String sql, QueryOptions options) {
    return SESSION.run(sql, QueryScope.of(state(table)), options, Progress.NONE);
  }

  static QueryResult run(String sql) {
    return SESSION.run(
        sql,
        new QueryScope(Optional.empty(), Optional.empty(), Map.of()),
        QueryOptions.DEFAULT,
        Progress.NONE);
  }

  /** Each row as its cells joined by "|". */
  static List<String> answer(TestTable table, String sql) {
    return lines(run(table, sql));
  }

  /** Reads a result to its end, and closes it. */
  public static List<String> lines(QueryResult result) {
    try (result) {
      return lines(result.next(100_000, Progress.NONE));
    }
  }

  static List<String> lines(List<Row> rows) {
    return rows.stream()
        .map(row -> row.cells().stream().map(Cell::text).collect(Collectors.joining("|")))
        .toList();
  }
}
