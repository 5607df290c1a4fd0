package dev.icekeel.query.engine;

import dev.icekeel.table.work.Progress;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The schemas and tables that one statement makes in a database. Closing drops them. */
public final class TemporaryTables implements AutoCloseable {
  private static final Pattern SCHEMA = Pattern.compile("(?:memory\\.)?icekeel_\\d+_\\w+\\.");

  private final DuckDb database;
  private final String timeZone;
  private final String prefix;
  private final DuckDbConnection connection;
  private final List<String> schemas = new ArrayList<>();
  private final List<DuckDbConnection> links = new ArrayList<>();
  private final List<Long> scans = new ArrayList<>();
  private final AtomicInteger tables = new AtomicInteger();

  /** The number tells this statement from all others in the database. */
  public TemporaryTables(DuckDb database, String timeZone, long number) throws SQLException {
    this.database = database;
    this.timeZone = timeZone;
    this.prefix = "icekeel_" + number + "_";
    this.connection = database.connect(timeZone);
  }

  /** A message or a column's name without the schemas, which mean nothing to the user. */
  public static String withoutSchemas(String text) {
    return SCHEMA.matcher(text).replaceAll("");
  }

  public DuckDbConnection connection() {
    return connection;
  }

  /** A further connection, which closes with this scratch at the latest. */
  public synchronized DuckDbConnection connect() throws SQLException {
    if (connection.isClosed()) {
      throw new CancellationException("The result has been closed");
    }
    if (links.size() % 64 == 63) {
      links.removeIf(DuckDbConnection::isClosed);
    }
    links.add(database.connect(timeZone));
    return links.getLast();
  }

  /** Creates the schema for a purpose on first use, and returns its name. */
  public synchronized String schema(String purpose) throws SQLException {
    String name = prefix + purpose;
    if (!schemas.contains(name)) {
      connection.execute("CREATE SCHEMA " + name, Progress.NONE);
      schemas.add(name);
    }
    return name;
  }

  /** A name that no table has yet. */
  public String tableName() throws SQLException {
    return schema("rows") + ".r" + tables.incrementAndGet();
  }

  /**
   * A FROM item for rows that Java makes. What they throw fails the query, and goes to {@code
   * failures}.
   */
  public synchronized String scan(JavaScan scan, Consumer<RuntimeException> failures) {
    scans.add(database.scans().add(scan, failures));
    return JavaScans.call(scans.getLast());
  }

  /** Frees a table before the rest. */
  public synchronized void drop(String tableName) {
    try {
      if (!schemas.isEmpty()) {
        connection.execute("DROP TABLE IF EXISTS " + tableName, Progress.NONE);
      }
    } catch (SQLException e) {
      throw EngineError.of(e).refusal();
    }
  }

  @Override
  public synchronized void close() {
    links.forEach(DuckDbConnection::close);
    scans.forEach(database.scans()::remove);
    try (connection) {
      for (String schema : schemas) {
        connection.execute("DROP SCHEMA " + schema + " CASCADE", Progress.NONE);
      }
    } catch (SQLException e) {
      throw EngineError.of(e).refusal();
    } finally {
      schemas.clear();
    }
  }
}
