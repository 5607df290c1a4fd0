package dev.icekeel.app.cli;

import dev.icekeel.query.result.CsvRows;
import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints exact CSV, in which null is an empty field and empty text is {@code ""}. */
final class CsvPrinter {
  private CsvPrinter() {}

  static void printRow(PrintWriter out, List<? extends @Nullable String> cells) {
    var line = new StringJoiner(",", "", "\n");
    for (String cell : cells) {
      line.add(cell == null ? "" : CsvRows.fieldOf(cell));
    }
    out.print(line);
  }
}
