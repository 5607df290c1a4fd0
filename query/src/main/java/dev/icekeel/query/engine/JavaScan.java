package dev.icekeel.query.engine;

import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunctionBindInfo;

/**
 * Rows that Java makes while DuckDB asks for them. They come in parts, which DuckDB's threads may
 * read side by side. Each time that a query scans them, the parts are opened anew.
 */
public interface JavaScan {
  /** The rows of one part. */
  interface Part extends AutoCloseable {
    /** Writes the next rows and returns how many they are, which is 0 only at the end. */
    int fill(DuckDBDataChunkWriter chunk);

    @Override
    void close();
  }

  /** Declares the columns, and about how many rows there are. */
  void describe(DuckDBTableFunctionBindInfo table) throws SQLException;

  int parts();

  /** Takes the positions of the columns that a chunk is to have, in its order. */
  Part open(int part, List<Integer> columns);
}
