package dev.icekeel.query.engine;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query whose columns are all text, computed as they are fetched. A value stays
 * outside the heap until it is asked for, whereas a JDBC result copies 2,048 rows there at once,
 * whatever their size.
 */
public final class StreamedResult {
  /**
   * The driver ends a result that fails halfway as if it were whole, and does not export the method
   * that tells.
   */
  private static final Method CHECK_ERROR = checkErrorMethod();

  private final DuckDBConnection connection;
  private final DuckDBPreparedStatement statement;
  private volatile @Nullable DuckDBChunkedResult result;
  private long row;
  private long rowsInChunk;

  StreamedResult(DuckDBConnection connection, String sql) throws SQLException {
    this.connection = connection;
    this.statement = connection.prepare(sql);
  }

  Statement statement() {
    return statement;
  }

  /** Once the first rows have come, the driver stops a query only when its connection is closed. */
  void interrupt() throws SQLException {
    if (result == null) {
      statement.cancel();
    } else {
      connection.close();
    }
  }

  /** Returns the next row's values, or null after the last. The first call starts the query. */
  public @Nullable List<@Nullable String> next() throws SQLException {
    try {
      DuckDBChunkedResult chunks = result;
      if (chunks == null) {
        chunks = statement.query();
        result = chunks;
      }
      while (row == rowsInChunk) {
        if (!chunks.nextChunk()) {
          checkError(chunks);
          return null;
        }
        row = 0;
        rowsInChunk = chunks.chunk().rowCount();
      }
      DuckDBDataChunkReader chunk = chunks.chunk();
      List<@Nullable String> values = new ArrayList<>();
      for (int column = 0; column < chunk.columnCount(); column++) {
        values.add(chunk.vector(column).getString(row));
      }
      row++;
      return values;
    } catch (IllegalStateException _) {
      throw new CancellationException("The result has been closed");
    }
  }

  private static Method checkErrorMethod() {
    try {
      Method method = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("This DuckDB driver cannot tell whether a result is whole", e);
    }
  }

  private static void checkError(DuckDBChunkedResult chunks) throws SQLException {
    try {
      CHECK_ERROR.invoke(chunks);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError("This DuckDB driver hides whether a result is whole", e);
    }
  }
}
