package dev.icekeel.query;

import dev.icekeel.catalog.temporary.TemporaryPath;
import dev.icekeel.query.engine.DuckDb;
import dev.icekeel.query.engine.TemporaryTables;
import dev.icekeel.table.work.Refusal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The two databases, one that plans and one that runs. They start in the background, while metadata
 * is being read, and stop when their last user closes them.
 */
final class Engines implements AutoCloseable {
  private static @Nullable Engines shared;

  private int users = 1;
  private final TemporaryPath folder = TemporaryPath.folder();
  private final CompletableFuture<DuckDb> planner = start(DuckDb::forPlanning);
  private final CompletableFuture<DuckDb> runner;
  private final AtomicLong statements = new AtomicLong();

  /** The function opens the database that runs queries, given the folder that it may spill to. */
  Engines(Function<Path, DuckDb> running) {
    runner = start(() -> running.apply(folder.path().resolve("spill")));
  }

  /** The pair that all sessions of the process use, so that they share one memory limit. */
  static synchronized Engines shared() {
    if (shared == null || shared.users == 0) {
      shared = new Engines(DuckDb::forRunning);
    } else {
      shared.users++;
    }
    return shared;
  }

  private static CompletableFuture<DuckDb> start(Supplier<DuckDb> opening) {
    return CompletableFuture.supplyAsync(
        opening, work -> Thread.ofPlatform().name("duckdb-start").daemon().start(work));
  }

  /** A statement has one number in both databases, so that its SQL is the same in both. */
  long nextStatement() {
    return statements.incrementAndGet();
  }

  TemporaryTables planning(long statement, String timeZone) throws SQLException {
    return new TemporaryTables(await(planner), timeZone, statement);
  }

  TemporaryTables running(long statement, String timeZone) throws SQLException {
    DuckDb database = await(runner);
    database.limitSpilling();
    return new TemporaryTables(database, timeZone, statement);
  }

  Path folderFor(long statement) {
    return folder.path().resolve("statement-" + statement);
  }

  private static DuckDb await(CompletableFuture<DuckDb> database) {
    try {
      return database.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : e;
    }
  }

  @Override
  public void close() {
    synchronized (Engines.class) {
      if (--users > 0) {
        return;
      }
    }
    try (folder) {
      for (var database : List.of(planner, runner)) {
        database.thenAccept(DuckDb::close).exceptionally(_ -> null).join();
      }
    }
  }
}
