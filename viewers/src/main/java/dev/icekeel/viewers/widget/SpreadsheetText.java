package dev.icekeel.viewers.widget;

import dev.icekeel.query.result.CsvRows;
import java.util.regex.Pattern;

/** One field of copied rows, which are often pasted into a spreadsheet. */
public final class SpreadsheetText {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("^\"|[\t\r\n]");

  private SpreadsheetText() {}

  /** Text that a spreadsheet would run gets an apostrophe, and is then {@link #quoted}. */
  public static String inert(String text) {
    return quoted(CsvRows.isFormula(text) ? "'" + text : text);
  }

  /** Text that a spreadsheet would split gets quotes. */
  public static String quoted(String text) {
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
