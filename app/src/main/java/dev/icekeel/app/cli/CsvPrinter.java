package dev.icekeel.app.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints exact CSV, in which null is an empty field and empty text is {@code ""}. */
final class CsvPrinter {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\r\n]|\\A\\z");

  private CsvPrinter() {}

  static void printRow(PrintWriter out, List<? extends @Nullable String> cells) {
    var line = new StringJoiner(",", "", "\n");
    for (String cell : cells) {
      line.add(
          cell == null
              ? ""
              : NEEDS_QUOTES.matcher(cell).find() ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
    }
    out.print(line);
  }
}
