package dev.icekeel.query;

import dev.icekeel.query.engine.Database;
import dev.icekeel.query.engine.Scratch;
import dev.icekeel.query.engine.TemporaryFolder;
import dev.icekeel.table.Refusal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** A session's two databases. They start in the background, while metadata is being read. */
final class Engines implements AutoCloseable {
  private final TemporaryFolder folder = new TemporaryFolder();
  private final CompletableFuture<Database> planner = start(Database::forPlanning);
  private final CompletableFuture<Database> runner;
  private final AtomicLong statements = new AtomicLong();

  /** The function opens the database that runs queries, given the folder that it may spill to. */
  Engines(Function<Path, Database> running) {
    runner = start(() -> running.apply(folder.path().resolve("spill")));
  }

  private static CompletableFuture<Database> start(Supplier<Database> opening) {
    return CompletableFuture.supplyAsync(
        opening, work -> Thread.ofPlatform().name("duckdb-start").daemon().start(work));
  }

  /** A statement has one number in both databases, so that its SQL is the same in both. */
  long nextStatement() {
    return statements.incrementAndGet();
  }

  Scratch planning(long statement, String timeZone) throws SQLException {
    return new Scratch(await(planner), timeZone, statement);
  }

  Scratch running(long statement, String timeZone) throws SQLException {
    return new Scratch(await(runner), timeZone, statement);
  }

  Path folderFor(long statement) {
    return folder.path().resolve("statement-" + statement);
  }

  private static Database await(CompletableFuture<Database> database) {
    try {
      return database.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Refusal refusal ? refusal : e;
    }
  }

  @Override
  public void close() {
    try (folder) {
      for (var database : List.of(planner, runner)) {
        database.thenAccept(Database::close).exceptionally(_ -> null).join();
      }
    }
  }
}
