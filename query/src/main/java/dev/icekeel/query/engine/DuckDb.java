package dev.icekeel.query.engine;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.work.MemoryBudget;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** One DuckDB in memory, which loads no extension and so cannot reach the network. */
public final class DuckDb implements AutoCloseable {
  /** The rewrites that hold whatever rows a table has, and that show what a scan needs. */
  private static final String PLANNING_OPTIMIZERS =
      """
      'expression_rewriter', 'filter_pullup', 'filter_pushdown', 'empty_result_pullup',
      'cte_filter_pusher', 'cte_inlining', 'unused_columns', 'column_lifetime', 'limit_pushdown',
      'top_n'""";

  /**
   * The rewrites that take a Parquet footer's statistics for facts: to answer aggregates, fold
   * conditions, drop overflow checks, choose perfect hashing, pack values and leave out row groups.
   */
  private static final String BELIEVING_OPTIMIZERS =
      "statistics_propagation,compressed_materialization,row_group_pruner,partitioned_execution";

  private final DuckDBConnection root;
  private final Optional<SpillFolder> spill;
  private final JavaScans scans = new JavaScans();

  /** It discards work once stopped, since a result may be closed after its session. */
  private final ScheduledExecutorService watcher =
      new ScheduledThreadPoolExecutor(
          1,
          Thread.ofPlatform().name("duckdb-watcher").daemon().factory(),
          new ThreadPoolExecutor.DiscardPolicy());

  private DuckDb(Map<String, String> settings, Optional<SpillFolder> spill) throws SQLException {
    this.spill = spill;
    var properties = new Properties();
    properties.putAll(settings);
    properties.setProperty(
        "temp_directory", spill.map(folder -> folder.path().toString()).orElse(""));
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    properties.setProperty("allow_persistent_secrets", "false");
    properties.setProperty("disable_database_invalidation", "true");

    root = new DuckDBDriver().connect("jdbc:duckdb:", properties).unwrap(DuckDBConnection.class);
    try (var statement = root.createStatement()) {
      statement.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'");
    }
  }

  /** For running queries, which spill to the folder when memory runs out. */
  public static DuckDb forRunning(Path spillFolder) {
    OptionalInt megabytes = MemoryBudget.queryMegabytes();
    return forRunning(
        SpillFolder.at(spillFolder),
        megabytes.isPresent() ? megabytes.getAsInt() + "MiB" : MemoryBudget.QUERY_PERCENT + "%");
  }

  /** The memory is a size such as 64MiB, or a percentage of the machine's. */
  public static DuckDb forRunning(SpillFolder spill, String memory) {
    try {
      var database =
          new DuckDb(
              Map.of(
                  "memory_limit",
                  memory,
                  "disabled_optimizers",
                  BELIEVING_OPTIMIZERS,
                  // A file may be overwritten or restored between two queries.
                  "enable_external_file_cache",
                  "false"),
              Optional.of(spill));
      database.scans.register(database.root);
      return database;
    } catch (SQLException | LinkageError e) {
      throw cannotStart(e);
    }
  }

  /** For parsing and planning what the user typed. It cannot open any file. */
  public static DuckDb forPlanning() {
    try {
      var database =
          new DuckDb(Map.of("enable_external_access", "false", "threads", "1"), Optional.empty());
      try (DuckDbConnection connection = database.connect("UTC")) {
        String others =
            connection.text(
                "SELECT string_agg(name, ',') FROM duckdb_optimizers() WHERE name NOT IN ("
                    + PLANNING_OPTIMIZERS
                    + ")",
                Progress.NONE);
        connection.execute("SET disabled_optimizers = " + Sql.text(others), Progress.NONE);
      }
      return database;
    } catch (SQLException | LinkageError e) {
      throw cannotStart(e);
    }
  }

  private static Refusal cannotStart(Throwable cause) {
    return new Refusal(
        "DuckDB, which runs the SQL, cannot start: " + Refusal.reasonOf(cause), cause);
  }

  /** Lets queries spill up to half of the room that the disk has now. */
  public void limitSpilling() throws SQLException {
    OptionalLong bytes = spill.map(SpillFolder::newLimit).orElse(OptionalLong.empty());
    if (bytes.isPresent()) {
      try (var connection = new DuckDbConnection(root.duplicate(), watcher)) {
        connection.execute(
            "SET GLOBAL max_temp_directory_size = '" + bytes.getAsLong() + " bytes'",
            Progress.NONE);
      }
    }
  }

  JavaScans scans() {
    return scans;
  }

  public DuckDbConnection connect(String timeZone) throws SQLException {
    var connection = new DuckDbConnection(root.duplicate(), watcher);
    try {
      connection.execute(
          "SET errors_as_json = true; SET enable_progress_bar = true; SET enable_progress_bar_print = false"
              + (timeZone.equals("UTC") ? "" : "; SET TimeZone = " + Sql.text(timeZone)),
          Progress.NONE);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public void close() {
    watcher.shutdownNow();
    try {
      root.close();
    } catch (SQLException e) {
      throw EngineError.of(e).refusal();
    }
  }
}
