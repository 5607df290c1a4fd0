package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.file.orc.OrcFooter;
import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a Parquet or ORC footer claims about some of the file's rows.
 *
 * @param name as in "row group 2" or "the whole file"
 * @param claims by the table's field id
 */
public record FooterStatistics(String name, long rows, Map<Integer, Claim> claims) {
  static final String WHOLE_FILE = "the whole file";

  /**
   * What is claimed of one column, in the table's type.
   *
   * @param values how many values there are, nulls included
   */
  public record Claim(Range range, long values, OptionalLong nulls) {}

  static FooterStatistics ofParquet(
      String name,
      long rows,
      List<ColumnSummary> summaries,
      Map<List<String>, ColumnMatch> byPath) {
    Map<Integer, Claim> claims = new HashMap<>();
    for (ColumnSummary summary : summaries) {
      ColumnMatch match = byPath.get(summary.column().path());
      if (match != null) {
        var range =
            new Range(summary.min().map(match::converted), summary.max().map(match::converted));
        claims.put(match.column().id(), new Claim(range, summary.values(), summary.nulls()));
      }
    }
    return new FooterStatistics(name, rows, claims);
  }

  static FooterStatistics ofOrc(
      String name,
      long rows,
      List<OrcFooter.Column> columns,
      Map<List<String>, ColumnMatch> byPath) {
    Map<Integer, Claim> claims = new HashMap<>();
    for (OrcFooter.Column column : columns) {
      ColumnMatch match = byPath.get(column.path());
      if (match == null || column.values().isEmpty()) {
        continue;
      }
      var range =
          new Range(orcBound(column, column.min(), match), orcBound(column, column.max(), match));
      // ORC counts only the values that are not null, and says apart whether there are nulls.
      long present = column.values().getAsLong();
      long values = match.column().depth() == 0 && !column.mayHaveNulls() ? present : rows;
      claims.put(
          match.column().id(),
          match.column().repeated()
              ? new Claim(range, present, OptionalLong.empty())
              : new Claim(range, values, OptionalLong.of(values - present)));
    }
    return new FooterStatistics(name, rows, claims);
  }

  private static Optional<Value> orcBound(
      OrcFooter.Column column, Optional<String> text, ColumnMatch match) {
    try {
      return text.flatMap(bound -> orcValue(column.type(), bound))
          .filter(value -> !SqlOrder.isNaN(value))
          .map(match::converted);
    } catch (NumberFormatException | DateTimeException _) {
      // Readers cannot skip by a bound that is not of the column's type either.
      return Optional.empty();
    }
  }

  private static Optional<Value> orcValue(String type, String text) {
    return switch (type) {
      case "byte", "short", "int", "long" -> Optional.of(new Value.Integral(Long.parseLong(text)));
      case "float", "double" -> Optional.of(new Value.Float64(Double.parseDouble(text)));
      case "date" -> Optional.of(new Value.Date((int) LocalDate.parse(text).toEpochDay()));
      // Old writers ordered text as UTF-16, which differs from UTF-8 from the surrogates on.
      case "string", "varchar" ->
          text.chars().allMatch(letter -> letter < Character.MIN_SURROGATE)
              ? Optional.of(new Value.Text(text))
              : Optional.empty();
      default ->
          type.startsWith("decimal")
              ? Optional.of(new Value.Decimal(new BigDecimal(text)))
              : Optional.empty();
    };
  }
}
