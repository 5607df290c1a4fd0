package dev.icekeel.query.trino;

import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one run of a query on Trino. They are fetched only as far as they are asked for, and
 * kept in a table of DuckDB's, so that sorting and exporting do not run the query again.
 */
public final class TrinoRows implements AutoCloseable {
  private static final int CELLS_AT_A_TIME = 200_000;

  private final TrinoTransaction transaction;
  private final TrinoServer server;
  private final StatementContext context;
  private final List<String> names = new ArrayList<>();
  private final List<TrinoType> types = new ArrayList<>();
  private final String table;
  private Rewrite sql;
  private ResultSet results;
  private long fetched;
  private boolean ended;
  private boolean interrupted;

  TrinoRows(
      TrinoTransaction transaction, TrinoServer server, Rewrite query, StatementContext context)
      throws SQLException {
    this.transaction = transaction;
    this.server = server;
    this.context = context;
    this.sql = query;
    try {
      results = transaction.query(sql.text(), context.progress());
      ResultSetMetaData columns = results.getMetaData();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        names.add(columns.getColumnLabel(i));
        types.add(TrinoTypeNames.parse(columns.getColumnTypeName(i)));
      }
      if (types.stream().anyMatch(TrinoType::nestsTimes)) {
        sql = withNestedTimesAsText(query);
        transaction.keepInnerOrder();
        results = transaction.query(sql.text(), context.progress());
      }
    } catch (SQLException e) {
      throw TrinoErrors.of(e, server, sql);
    }
    table = context.createTable(each(i -> "c" + i + " VARCHAR"));
  }

  private Rewrite withNestedTimesAsText(Rewrite query) {
    IntFunction<String> column =
        i ->
            types.get(i).nestsTimes()
                ? "CAST(c" + i + " AS " + types.get(i).withTimesAsText() + ")"
                : "c" + i;
    return query.between("SELECT " + each(column) + " FROM (", ") q(" + each(i -> "c" + i) + ")");
  }

  /** DuckDB's query for the rows that have been fetched, in their order. */
  public String select() {
    return "SELECT "
        + each(
            i ->
                TrinoValues.decode("r.c" + i, types.get(i)) + " AS " + Sql.identifier(names.get(i)))
        + " FROM "
        + table
        + " r";
  }

  /** Fetches some of the rows, and gives DuckDB's query for them. */
  public String page(long from, int count, Progress progress) throws SQLException {
    fetchUpTo(from + count, progress);
    return select()
        + " WHERE r.rowid >= "
        + from
        + " AND r.rowid < "
        + (from + count)
        + " ORDER BY r.rowid";
  }

  /** Gives the number of rows. */
  public long fetchAll(Progress progress) throws SQLException {
    fetchUpTo(Long.MAX_VALUE, progress);
    return fetched;
  }

  private void fetchUpTo(long total, Progress progress) throws SQLException {
    while (fetchSome(total, progress)) {
      progress.report("Fetching rows from Trino", fetched, 0);
    }
  }

  /**
   * Fetches one batch, and says whether there was one. The lock is held no longer, so that
   * scrolling goes on during an export.
   */
  private synchronized boolean fetchSome(long total, Progress progress) throws SQLException {
    if (ended || fetched >= total) {
      return false;
    } else if (interrupted) {
      throw new Refusal("The query was stopped before its last row. Run it again.");
    }
    interrupted = true;
    int count = Math.clamp(total - fetched, 1, Math.max(1, CELLS_AT_A_TIME / types.size()));
    List<@Nullable String> cells;
    try {
      cells = transaction.watch(progress, () -> read(count));
    } catch (SQLException e) {
      throw TrinoErrors.of(e, server, sql);
    }
    store(cells);
    int rows = cells.size() / types.size();
    fetched += rows;
    ended = rows < count;
    interrupted = false;
    if (ended) {
      transaction.close();
    }
    return true;
  }

  private List<@Nullable String> read(int rows) throws SQLException {
    List<@Nullable String> cells = new ArrayList<>();
    for (int row = 0; row < rows && results.next(); row++) {
      for (int i = 0; i < types.size(); i++) {
        cells.add(TrinoValues.read(results, i + 1, types.get(i)));
      }
    }
    return cells;
  }

  private void store(List<@Nullable String> cells) throws SQLException {
    context.fill(
        table,
        appender -> {
          for (int start = 0; start < cells.size(); start += types.size()) {
            appender.beginRow();
            for (String cell : cells.subList(start, start + types.size())) {
              appender.append(cell);
            }
            appender.endRow();
          }
        });
  }

  private String each(IntFunction<String> part) {
    return Sql.list(types.size(), part);
  }

  @Override
  public void close() {
    transaction.close();
  }
}
