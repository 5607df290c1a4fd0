package dev.icekeel.query.result;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Writes rows as CSV under a line of names. NULL is nothing, and empty text is two quotes. */
public final class CsvRows implements RowWriter {
  private static final String SPACES = " \t\u000B\f";
  private static final Pattern FORMULA = Pattern.compile("[\t\r]|\\s*(?:[=@]|[+-](?![\\d.]*$))");

  /** What happens to text that a spreadsheet would run as a formula. */
  public enum Formulas {
    /** It gets an apostrophe in front. */
    ESCAPE,
    KEEP
  }

  private final Appendable out;
  private final Formulas formulas;
  private long escaped;

  public CsvRows(Appendable out, List<ResultColumn> columns, Formulas formulas) throws IOException {
    this.out = out;
    this.formulas = formulas;
    line(
        RowWriter.names(columns).stream()
            .map(name -> new Cell.Scalar(Cell.Kind.TEXT, name))
            .toList());
  }

  @Override
  public void write(Row row) throws IOException {
    line(row.cells());
  }

  @Override
  public void finish() {}

  /** How many values got an apostrophe. */
  public long escaped() {
    return escaped;
  }

  /** Whether a spreadsheet would run the text. */
  public static boolean isFormula(String text) {
    return FORMULA.matcher(text).lookingAt();
  }

  /** The text as one field, in quotes where a reader would otherwise split or trim it. */
  public static String fieldOf(String text) {
    return needsQuotes(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  /** Uses no regular expression, which is slow on long texts. */
  private static boolean needsQuotes(String text) {
    return text.isEmpty()
        || SPACES.indexOf(text.charAt(0)) >= 0
        || SPACES.indexOf(text.charAt(text.length() - 1)) >= 0
        || text.contains("\"")
        || text.contains(",")
        || text.contains("\n")
        || text.contains("\r");
  }

  private void line(List<? extends Cell> cells) throws IOException {
    for (int i = 0; i < cells.size(); i++) {
      out.append(i == 0 ? "" : ",").append(field(cells.get(i)));
    }
    out.append('\n');
  }

  private String field(Cell cell) {
    if (cell.isNull()) {
      return "";
    }
    String text = CellJson.portableText(cell);
    if (formulas == Formulas.ESCAPE
        && cell instanceof Cell.Scalar scalar
        && scalar.kind() == Cell.Kind.TEXT
        && isFormula(text)) {
      text = "'" + text;
      escaped++;
    }
    return fieldOf(text);
  }
}
