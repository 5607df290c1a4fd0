package dev.icekeel.query.file;

import dev.icekeel.catalog.cache.LocalCopies;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.ParquetHead;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.rows.PageChecks;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.rows.RowRanges;
import dev.icekeel.table.work.Quotation;
import dev.icekeel.table.work.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** DuckDB's own reading of Parquet files in which the columns that are read are alike. */
public final class ParquetScan {
  /**
   * Follows each Parquet scan, and must follow each table that we join to one. DuckDB's join
   * ordering does not see into a sample. If it sees only one side of a join, it takes that side's
   * size for the result's, and may then build a hash table of all the scan's rows.
   */
  public static final String SAMPLE_OF_ALL = " TABLESAMPLE 100% (system)";

  private static final Pattern GLOB = Pattern.compile("[*?\\[]");
  private static final int WORTH_CUTTING_BYTES = 256 << 10;

  /** A local file with so many top-level columns, of which those at these positions are read. */
  record Source(String path, int width, List<Integer> positions) {}

  private ParquetScan() {}

  /**
   * A FROM item {@code f}. The columns that are read are c0, c1 and so on, so that no name can hide
   * {@code file_index} or {@code file_row_number}.
   *
   * <p>A sample of every row costs nothing, and no condition passes it: neither the query's, nor
   * one that a join or a top-N makes as it runs. So DuckDB has none to hold against the statistics
   * and Bloom filters of row groups and pages, and only the positions given here leave rows out.
   */
  static String of(List<Source> files, RowRanges rows) {
    Source first = files.getFirst();
    var values = new StringJoiner(", ");
    for (int i = 0; i < first.positions().size(); i++) {
      values.add("s" + first.positions().get(i) + " AS c" + i);
    }
    values.add("file_index").add("file_row_number");
    return "(SELECT "
        + values
        + " FROM read_parquet(["
        + files.stream()
            .map(Source::path)
            .map(path -> Sql.text(GLOB.matcher(path).replaceAll("[$0]")))
            .collect(Collectors.joining(", "))
        + "], hive_partitioning = false, can_have_nan = true, int96_as = 'struct') f("
        + Sql.list(first.width(), i -> "s" + i)
        + ")"
        + (rows.equals(RowRanges.ALL) ? "" : " WHERE " + holds(rows, "file_row_number"))
        + ") f"
        + SAMPLE_OF_ALL;
  }

  /** A condition that a position is one of these. */
  public static String holds(RowRanges rows, String position) {
    return rows.parts().stream()
        .map(part -> position + " >= " + part.start() + " AND " + position + " < " + part.end())
        .collect(Collectors.joining(" OR ", "(", ")"));
  }

  /**
   * Where DuckDB finds these rows of the top-level columns at these positions. Their pages have
   * been verified there.
   */
  static String localPath(
      RowFile file, List<Integer> columns, RowRanges rows, StatementContext context) {
    StoredFile stored = file.stored();
    ParquetFooter footer = file.footer().orElseThrow();
    if (stored.localPath().filter(path -> canBeEscaped(path.toString())).isEmpty()) {
      LocalCopies copies = context.copies();
      stored =
          LocalFile.open(
              stored.path(), copy(copies.cached(stored), footer, columns, rows.end(), copies));
      footer = ParquetFooter.read(stored).orRefuse();
    }
    PageChecks.verify(stored, footer, columns, rows, context.progress());
    return stored.localPath().orElseThrow().toString();
  }

  /** In a glob, DuckDB takes a backslash for a separator on every system. */
  private static boolean canBeEscaped(String path) {
    return File.separatorChar == '\\' || !path.contains("\\") || !GLOB.matcher(path).find();
  }

  private static Path copy(
      StoredFile file, ParquetFooter footer, List<Integer> columns, long rows, LocalCopies copies) {
    List<ByteRange> ranges = ParquetRanges.of(file, footer, columns);
    if (rows >= footer.rows()
        || ranges.stream().mapToLong(ByteRange::length).sum() <= WORTH_CUTTING_BYTES) {
      return copies.of(file, ranges);
    }
    try {
      Path head = copies.temporaryFile();
      try (OutputStream out = Files.newOutputStream(head)) {
        ParquetHead.write(file, copies.excerpts(file), footer, columns, rows, out);
      }
      return head;
    } catch (IOException e) {
      throw new Refusal(
          "The first rows of " + file.path() + " cannot be copied: " + Quotation.of(e), e);
    }
  }
}
