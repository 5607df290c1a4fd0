package dev.icekeel.query.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.stream.Collectors;

/** Opens a test table as a user would, and queries it. */
final class Answers implements AutoCloseable {
  // Starting DuckDB costs more than most of these tests do, so they share one session.
  private static final QuerySession SESSION = new QuerySession();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(SESSION::close));
  }

  private final Source source;
  private final QueryScope scope;

  Answers(TestTable table) {
    source = Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE);
    scope = QueryScope.of(source, source.loadSelected(Progress.NONE).table().now());
  }

  /** As {@link #of}, for a single query. */
  static List<String> answer(TestTable table, String sql) {
    try (Answers answers = new Answers(table)) {
      return answers.of(sql);
    }
  }

  /**
   * Each row as its cells joined by "|". Fails unless the rows are the same with pruning and
   * without.
   */
  List<String> of(String sql) {
    List<String> unpruned = lines(sql, false);
    assertThat(lines(sql, true))
        .as("pruned, against unpruned: %s", sql)
        .containsExactlyInAnyOrderElementsOf(unpruned);
    return unpruned;
  }

  List<List<Cell>> cells(String sql, boolean prune) {
    try (QueryResult result =
        SESSION.run(sql, scope, new QueryOptions(prune, false), Progress.NONE)) {
      return result.next(10_000, Progress.NONE).stream().map(Row::cells).toList();
    } catch (Refusal e) {
      throw new AssertionError("Refused: " + sql, e);
    }
  }

  List<String> lines(String sql, boolean prune) {
    return cells(sql, prune).stream()
        .map(cells -> cells.stream().map(Cell::text).collect(Collectors.joining("|")))
        .toList();
  }

  @Override
  public void close() {
    source.close();
  }
}
