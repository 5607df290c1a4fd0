package dev.icekeel.diagnose.history;

import dev.icekeel.query.result.Row;
import dev.icekeel.table.io.FileNames;

/** A position in a data file, whose path is spelled as it was found. */
record Spot(String path, long position) {
  /** From a row that starts with the two. */
  static Spot of(Row row) {
    return new Spot(row.get(0).text(), Long.parseLong(row.get(1).text()));
  }

  /** What is left when the folder is not compared. */
  Spot byName() {
    return new Spot(FileNames.of(path), position);
  }
}
