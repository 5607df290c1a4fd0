package dev.icekeel.query;

import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.result.CellTransfer;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.work.MemoryBudget;
import dev.icekeel.table.work.Progress;
import java.util.List;

/**
 * A whole result, kept until this or its {@link QueryResult} is closed. For use from any thread.
 */
public final class StoredRows implements AutoCloseable {
  private final Execution execution;
  private final List<ResultColumn> columns;
  private final String table;
  private final long size;

  StoredRows(Execution execution, Rewrite select, List<ResultColumn> columns, Progress progress) {
    this.execution = execution;
    this.columns = columns;
    this.table = execution.attempt(progress, execution.temporaryTables()::tableName);
    Rewrite create = select.between("CREATE TABLE " + table + " AS ", "");
    this.size =
        execution.attempt(
            create,
            progress,
            () -> {
              try (DuckDbConnection connection = execution.temporaryTables().connect()) {
                connection.execute(create.text(), progress);
                execution.context().requireUnchangedFiles();
                return Long.parseLong(connection.text("SELECT count(*) FROM " + table, progress));
              }
            });
  }

  public long size() {
    return size;
  }

  /** Up to {@code count} rows, and fewer if they are large. Empty only at the end. */
  public List<Row> rows(long from, int count, Progress progress) {
    String encoded =
        Sql.list(columns.size(), i -> CellTransfer.encode("c" + i, columns.get(i).type()));
    String range = " WHERE rowid >= " + from + " AND rowid < " + (from + count);
    String sql = "SELECT " + encoded + " FROM " + table + range + " ORDER BY rowid";
    try (var rows =
        new RowStream(execution, Rewrite.generated(sql), columns, RowStream.Origin.KEPT_ROWS)) {
      return rows.next(count, MemoryBudget.BATCH_BYTES, progress);
    }
  }

  @Override
  public void close() {
    execution.temporaryTables().drop(table);
  }
}
