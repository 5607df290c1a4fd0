package dev.icekeel.query;

import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.CellTransfer;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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
  private final Statement statement;
  private @Nullable ResultSet results;
  private boolean ended;
  private boolean interrupted;

  /** The query gives each column as {@link CellTransfer} encodes it. */
  RowStream(Execution execution, Rewrite sql, List<ResultColumn> columns, Origin origin) {
    this.origin = origin;
    this.execution = execution;
    this.sql = sql;
    this.columns = columns;
    this.connection = execution.attempt(Progress.NONE, execution.temporaryTables()::connect);
    this.statement = execution.attempt(Progress.NONE, connection::streamingStatement);
  }

  List<Row> next(int count, Progress progress) {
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
      results = start(progress);
    }
    ResultSet source = results;
    List<Row> rows =
        execution.attempt(
            sql, progress, () -> connection.watch(statement, progress, () -> fetch(source, count)));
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

  private ResultSet start(Progress progress) {
    return execution.attempt(
        sql,
        progress,
        () -> {
          try {
            return connection.watch(statement, progress, () -> statement.executeQuery(sql.text()));
          } catch (SQLException e) {
            if (String.valueOf(e.getMessage()).contains("Invalid result set")) {
              failAgainWithoutStreaming(progress);
            }
            throw e;
          }
        });
  }

  /**
   * Runs the query without streaming to get its error, whose message the driver loses if it comes
   * before the first row.
   */
  private void failAgainWithoutStreaming(Progress progress) {
    Rewrite whole = sql.between("SELECT max(hash(COLUMNS(*))) FROM (", ")");
    try (DuckDbConnection plain =
        execution.attempt(progress, execution.temporaryTables()::connect)) {
      execution.attempt(whole, progress, () -> plain.texts(whole.text(), progress));
    }
  }

  private List<Row> fetch(ResultSet source, int count) throws SQLException {
    List<Row> rows = new ArrayList<>();
    while (rows.size() < count && !ended) {
      ended = !source.next();
      if (!ended) {
        List<Cell> cells = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
          cells.add(CellTransfer.decode(source.getString(cells.size() + 1), column.type()));
        }
        rows.add(new Row(Collections.unmodifiableList(cells)));
      }
    }
    return rows;
  }

  @Override
  public void close() {
    connection.close();
  }
}
