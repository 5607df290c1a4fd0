package dev.icekeel.viewers.query;

import dev.icekeel.query.QueryResult;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Script;
import dev.icekeel.query.sql.Span;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.grid.GridRow;
import dev.icekeel.viewers.task.BackgroundTask;
import dev.icekeel.viewers.task.Tasks;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.BiFunction;

/** A result whose first rows are there. It closes when its last holder releases it. */
final class StartedResult {
  private static final int FIRST_CELLS = 80_000;

  private final QueryRequest request;
  private final QueryResult result;
  private final StreamedRows rows;
  private final Duration took;
  private int holders = 1;

  private StartedResult(
      QueryRequest request, QueryResult result, StreamedRows rows, Duration took) {
    this.request = request;
    this.result = result;
    this.rows = rows;
    this.took = took;
  }

  /** Of several statements the last is answered; those before it are checked, or set the zone. */
  static StartedResult to(
      QueryRequest request, BiFunction<String, Progress, QueryResult> engine, BackgroundTask task) {
    long start = System.nanoTime();
    String script = request.statement().text();
    Iterator<Span> statements = Script.statements(script).iterator();
    while (true) {
      Span span = statements.next();
      QueryResult result = null;
      try {
        result = engine.apply(span.of(script), task);
        if (!statements.hasNext()) {
          var rows = new StreamedRows(result, GridRow::of);
          rows.read(
              0,
              Math.clamp(FIRST_CELLS / Math.max(1, result.columns().size()), 80, 1000) + 1,
              task);
          var answer =
              new StartedResult(request, result, rows, Duration.ofNanos(System.nanoTime() - start));
          task.onCancel(result::close);
          result = null;
          return answer;
        }
      } catch (QueryException e) {
        throw new QueryException(
            e.getMessage(), e.place().map(place -> place.shifted(span.start())).orElse(null), e);
      } finally {
        if (result != null) {
          result.close();
        }
      }
    }
  }

  QueryRequest request() {
    return request;
  }

  QueryResult result() {
    return result;
  }

  StreamedRows rows() {
    return rows;
  }

  Duration took() {
    return took;
  }

  /** Whether moving the slider could change it. */
  boolean readsSelectedSnapshot() {
    return result.scans().stream()
        .anyMatch(
            scan ->
                scan.state().table().equals(request.state().table())
                    && scan.state().asOf().equals(request.state().asOf()));
  }

  void retain() {
    holders++;
  }

  void release(Tasks tasks) {
    if (--holders == 0) {
      tasks.release(result::close);
    }
  }
}
