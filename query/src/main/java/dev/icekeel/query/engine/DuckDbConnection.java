package dev.icekeel.query.engine;

import dev.icekeel.table.work.Progress;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.QueryProgress;

/** A connection that runs one thing at a time, reports its progress and stops when cancelled. */
public final class DuckDbConnection implements AutoCloseable {
  private static final int WATCH_MILLIS = 50;

  /** Work on a statement or its rows. */
  public interface Call<T> {
    T run() throws SQLException;
  }

  private interface Stop {
    void run() throws SQLException;
  }

  /** Takes the current row. */
  public interface RowConsumer {
    void accept(ResultSet row) throws SQLException;
  }

  /** A column of a query, with DuckDB's name of its type. */
  public record Heading(String name, String type) {}

  private final DuckDBConnection connection;
  private final ScheduledExecutorService watcher;
  private volatile boolean closed;

  DuckDbConnection(DuckDBConnection connection, ScheduledExecutorService watcher) {
    this.connection = connection;
    this.watcher = watcher;
  }

  /** Returns the number of rows written, where the statement writes any. */
  public long execute(String sql, Progress progress) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      watch(statement, progress, () -> statement.execute(sql));
      return statement.getLargeUpdateCount();
    }
  }

  public void forEach(String sql, Progress progress, RowConsumer consumer) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      watch(
          statement,
          progress,
          () -> {
            ResultSet rows = statement.executeQuery(sql);
            while (rows.next()) {
              consumer.accept(rows);
            }
            return rows;
          });
    }
  }

  /** The first column of every row. */
  public List<String> texts(String sql, Progress progress) throws SQLException {
    List<String> texts = new ArrayList<>();
    forEach(sql, progress, row -> texts.add(row.getString(1)));
    return texts;
  }

  /** The one value of a query. */
  public String text(String sql, Progress progress) throws SQLException {
    return texts(sql, progress).getFirst();
  }

  /** The columns of a query, which is bound but not run. */
  public List<Heading> headings(String sql) throws SQLException {
    try (var statement = connection.prepareStatement(sql)) {
      return headings(statement.getMetaData());
    }
  }

  /** The columns of a query that has to run for them to be known. */
  public List<Heading> headingsByRunning(String sql, Progress progress) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return headings(watch(statement, progress, () -> statement.executeQuery(sql)).getMetaData());
    }
  }

  private static List<Heading> headings(ResultSetMetaData columns) throws SQLException {
    List<Heading> headings = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      headings.add(new Heading(columns.getColumnLabel(i), columns.getColumnTypeName(i)));
    }
    return headings;
  }

  /**
   * Prepares a query whose rows are computed as they are fetched. It closes with this connection.
   */
  public StreamedResult stream(String sql) throws SQLException {
    execute("SET SESSION jdbc_stream_results = true", Progress.NONE);
    return new StreamedResult(connection, sql);
  }

  public DuckDBAppender appender(String table) throws SQLException {
    int dot = table.indexOf('.');
    return connection.createAppender(table.substring(0, dot), table.substring(dot + 1));
  }

  /** Fetches rows, with progress, until that is cancelled. */
  public <T> T watch(StreamedResult rows, Progress progress, Call<T> call) throws SQLException {
    return watch(rows.statement(), rows::interrupt, progress, call);
  }

  private <T> T watch(Statement statement, Progress progress, Call<T> call) throws SQLException {
    return watch(statement, statement::cancel, progress, call);
  }

  private <T> T watch(Statement statement, Stop stop, Progress progress, Call<T> call)
      throws SQLException {
    progress.checkCancelled();
    Future<?> watch =
        watcher.scheduleWithFixedDelay(
            () -> look(statement, stop, progress),
            WATCH_MILLIS,
            WATCH_MILLIS,
            TimeUnit.MILLISECONDS);
    try {
      return call.run();
    } catch (SQLException e) {
      progress.checkCancelled();
      throw e;
    } finally {
      watch.cancel(false);
    }
  }

  private static void look(Statement statement, Stop stop, Progress progress) {
    try {
      if (progress.isCancelled()) {
        stop.run();
      } else {
        QueryProgress state = statement.unwrap(DuckDBPreparedStatement.class).getQueryProgress();
        boolean known = state != null && state.getPercentage() > 0;
        progress.report(
            "Running the query", known ? (long) state.getPercentage() : 0, known ? 100 : 0);
      }
    } catch (SQLException _) {
      // The statement ended in the meantime.
    }
  }

  boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    try {
      connection.close();
    } catch (SQLException e) {
      throw EngineError.of(e).refusal();
    }
  }
}
