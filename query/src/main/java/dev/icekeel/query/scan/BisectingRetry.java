package dev.icekeel.query.scan;

import java.sql.SQLException;
import java.util.List;

/** Runs a query over many files, and leaves out those that DuckDB cannot decode. */
final class BisectingRetry {
  interface Query<T> {
    void over(List<T> files) throws SQLException;
  }

  private BisectingRetry() {}

  /** Tries all the files at once, and after a failure each half of them. */
  static <T> void attempt(List<T> files, Query<T> query) {
    try {
      if (!files.isEmpty()) {
        query.over(files);
      }
    } catch (SQLException _) {
      if (files.size() > 1) {
        attempt(files.subList(0, files.size() / 2), query);
        attempt(files.subList(files.size() / 2, files.size()), query);
      }
    }
  }
}
