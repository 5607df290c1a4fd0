package dev.icekeel.query.trino;

import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import io.trino.jdbc.QueryStats;
import io.trino.jdbc.TrinoConnection;
import io.trino.jdbc.TrinoDriver;
import io.trino.jdbc.TrinoStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A read-only transaction on Trino, whose calls report progress and end at once when cancelled. */
final class TrinoTransaction implements AutoCloseable {
  private static final TrinoDriver DRIVER = new TrinoDriver();
  private static final int WATCH_MILLIS = 50;
  private static final Duration PATIENCE_WHEN_CLOSING = Duration.ofSeconds(5);

  private final TrinoServer server;
  private final TrinoConnection connection;
  private final TrinoStatement statement;
  private final AtomicBoolean closed = new AtomicBoolean();

  /**
   * Stops the query when the program ends, so that Ctrl+C does not leave it running on the cluster.
   */
  private final Thread atExit = new Thread(this::stop);

  private volatile @Nullable QueryStats stats;

  /** Sends nothing yet. */
  TrinoTransaction(TrinoServer server, Optional<String> schema) throws SQLException {
    this.server = server;
    connection =
        DRIVER.connect(server.jdbcUrl(), server.driverProperties()).unwrap(TrinoConnection.class);
    connection.setReadOnly(true);
    connection.setAutoCommit(false);
    connection.setCatalog(server.catalog());
    if (schema.isPresent()) {
      connection.setSchema(schema.get());
    }
    statement = connection.createStatement().unwrap(TrinoStatement.class);
    statement.setProgressMonitor(latest -> stats = latest);
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  /** Stops the query before it, if there was one. */
  ResultSet query(String sql, Progress progress) throws SQLException {
    return watch(progress, () -> statement.executeQuery(sql));
  }

  /** Makes Trino keep the ORDER BY of a subquery, which it would drop. */
  void keepInnerOrder() {
    connection.setSessionProperty("skip_redundant_sort", "false");
  }

  /** Runs a call of the driver's, which may wait minutes for a server that does not answer. */
  <T> T watch(Progress progress, DuckDbConnection.Call<T> call) throws SQLException {
    progress.checkCancelled();
    var task = new FutureTask<>(call::run);
    Thread.ofVirtual().name("trino").start(task);
    try {
      while (!progress.isCancelled() && !closed.get()) {
        try {
          T result = task.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
          // A stopped query's rows end as if they were complete.
          if (!closed.get()) {
            return result;
          }
        } catch (TimeoutException _) {
          report(progress);
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      if (!closed.get()) {
        throw switch (e.getCause()) {
          case SQLException failure -> throw failure;
          case Refusal refusal -> refusal;
          case null, default -> new Refusal("Trino's driver failed: " + Refusal.reasonOf(e), e);
        };
      }
    }
    Thread.ofVirtual()
        .start(
            () -> {
              close();
              task.cancel(true);
            });
    throw new CancellationException();
  }

  private void report(Progress progress) {
    QueryStats latest = stats;
    if (latest == null) {
      progress.report("Waiting for Trino at " + server, 0, 0);
    } else if (latest.getState().equals("QUEUED")) {
      progress.report("Queued on Trino", 0, 0);
    } else {
      progress.report(
          "Running on Trino",
          latest.getCompletedSplits(),
          latest.isScheduled() ? latest.getTotalSplits() : 0);
    }
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The program is ending, and the hook has nothing left to do.
    }
  }

  private void stop() {
    if (closed.compareAndSet(false, true)) {
      try {
        Thread.ofVirtual().start(this::cancelAndRollBack).join(PATIENCE_WHEN_CLOSING);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void cancelAndRollBack() {
    try (connection;
        statement) {
      statement.cancel();
    } catch (SQLException _) {
      // Trino gives up by itself a query and a transaction that nobody asks after.
    }
  }
}
