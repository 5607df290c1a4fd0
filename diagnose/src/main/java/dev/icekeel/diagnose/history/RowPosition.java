package dev.icekeel.diagnose.history;

import dev.icekeel.query.result.Row;
import dev.icekeel.table.io.FileNames;

/** A position in a data file, whose path is spelled as it was found. */
record RowPosition(String path, long position) {
  /** From a row that starts with the two. */
  static RowPosition of(Row row) {
    return new RowPosition(row.get(0).text(), Long.parseLong(row.get(1).text()));
  }

  /** What is left when the folder is not compared. */
  RowPosition byName() {
    return new RowPosition(FileNames.of(path), position);
  }
}
