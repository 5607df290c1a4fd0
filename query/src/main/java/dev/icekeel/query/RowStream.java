package dev.icekeel.query;

import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.engine.StreamedResult;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.CellTransfer;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query, computed as they are asked for, on a connection of their own. */
final class RowStream implements AutoCloseable {
  /** What the query reads. Only files can change under it. */
  enum Origin {
    FILES,
    KEPT_ROWS
  }

  private final Origin origin;
  private final Execution execution;
  private final Rewrite sql;
  private final List<ResultColumn> columns;
  private final DuckDbConnection connection;
  private @Nullable StreamedResult results;
  private boolean ended;
  private boolean interrupted;

  /** The query gives each column as {@link CellTransfer} encodes it. */
  RowStream(Execution execution, Rewrite sql, List<ResultColumn> columns, Origin origin) {
    this.origin = origin;
    this.execution = execution;
    this.sql = sql;
    this.columns = columns;
    this.connection = execution.attempt(Progress.NONE, execution.temporaryTables()::connect);
  }

  /** Up to so many rows, and no more once they take so many bytes. Empty only at the end. */
  List<Row> next(int count, long bytes, Progress progress) {
    if (interrupted) {
      // Going on would pass the rows so far off as all of them.
      throw new Refusal("The query was stopped before its last row. Run it again.");
    }
    if (ended) {
      return List.of();
    }
    progress.checkCancelled();
    interrupted = true;
    if (results == null) {
      results = execution.attempt(sql, progress, () -> connection.stream(sql.text()));
    }
    StreamedResult source = results;
    List<Row> rows =
        execution.attempt(
            sql,
            progress,
            () -> connection.watch(source, progress, () -> fetch(source, count, bytes)));
    // DuckDB may end an interrupted stream as if it were complete.
    progress.checkCancelled();
    if (origin == Origin.FILES && ended) {
      execution.context().requireUnchangedFiles();
    } else if (origin == Origin.FILES) {
      execution.context().requireUnchangedFilesIfDue();
    }
    interrupted = false;
    return rows;
  }

  private List<Row> fetch(StreamedResult source, int count, long bytes) throws SQLException {
    List<Row> rows = new ArrayList<>();
    for (long taken = 0; rows.size() < count && taken < bytes; taken += rows.getLast().bytes()) {
      List<@Nullable String> values = source.next();
      if (values == null) {
        ended = true;
        break;
      }
      List<Cell> cells = new ArrayList<>(columns.size());
      for (ResultColumn column : columns) {
        cells.add(CellTransfer.decode(values.get(cells.size()), column.type()));
      }
      rows.add(new Row(Collections.unmodifiableList(cells)));
    }
    return rows;
  }

  @Override
  public void close() {
    connection.close();
  }
}
