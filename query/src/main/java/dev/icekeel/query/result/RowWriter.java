package dev.icekeel.query.result;

import dev.icekeel.query.sql.Sql;
import java.io.IOException;
import java.util.List;

/** Writes rows as text, one at a time. */
public interface RowWriter {
  void write(Row row) throws IOException;

  /** Completes the text after the last row. */
  void finish() throws IOException;

  /** The columns' names, of which a repeated one gets _1, _2 and so on. */
  static List<String> names(List<ResultColumn> columns) {
    return Sql.distinct(columns.stream().map(ResultColumn::name).toList(), name -> name);
  }
}
