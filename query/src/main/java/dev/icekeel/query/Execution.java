package dev.icekeel.query;

import dev.icekeel.catalog.cache.DownloadCache;
import dev.icekeel.catalog.cache.Downloads;
import dev.icekeel.catalog.temporary.TemporaryPath;
import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.engine.EngineError;
import dev.icekeel.query.engine.TemporaryTables;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;

/** What one statement holds in the database that runs it, and how its failures are reported. */
final class Execution implements AutoCloseable {
  private final TemporaryTables temporary;
  private final Path folder;
  private final Downloads downloads;
  private final StatementContext context;

  Execution(
      Engines engines, long number, String timeZone, QueryOptions options, Progress progress) {
    Optional<DownloadCache> cache =
        options.cached() ? Optional.of(DownloadCache.ofUser()) : Optional.empty();
    try {
      temporary = engines.running(number, timeZone);
    } catch (SQLException e) {
      throw EngineError.of(e).refusal();
    }
    folder = engines.folderFor(number);
    downloads = new Downloads(cache, folder, options.downloadLimit(), progress);
    context =
        new StatementContext(temporary, downloads, options.prune(), options.partial(), progress);
  }

  TemporaryTables temporaryTables() {
    return temporary;
  }

  /** A file that is deleted with the statement. */
  Path temporaryFile() throws IOException {
    return Files.createTempFile(Files.createDirectories(folder), "rows", "");
  }

  StatementContext context() {
    return context;
  }

  /** For work on SQL in which the user had no hand. */
  <T> T attempt(Progress progress, DuckDbConnection.Call<T> call) {
    return attempt(Rewrite.of(""), progress, call);
  }

  /** For work on this SQL. A damaged file is named, even where DuckDB's error does not name it. */
  <T> T attempt(Rewrite sql, Progress progress, DuckDbConnection.Call<T> call) {
    try {
      return explained(sql, progress, call);
    } catch (DamagedFileException e) {
      downloads.forget(e.damage());
      throw e;
    }
  }

  private <T> T explained(Rewrite sql, Progress progress, DuckDbConnection.Call<T> call) {
    try {
      return call.run();
    } catch (SQLException e) {
      EngineError error = EngineError.of(e);
      context.blameFileFor(error, progress);
      throw error.refusal(sql);
    }
  }

  @Override
  public void close() {
    try (downloads) {
      temporary.close();
      context.leftOut().forEach(downloads::forget);
    } finally {
      TemporaryPath.delete(folder);
    }
  }
}
