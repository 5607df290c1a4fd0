package dev.icekeel.query.file;

import dev.icekeel.query.relation.LocalCopies;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.ParquetHead;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Quotation;
import dev.icekeel.table.work.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB's own reading of Parquet files that have one schema. */
final class ParquetScan {
  private static final Pattern GLOB = Pattern.compile("[*?\\[]");
  private static final int WORTH_CUTTING_BYTES = 256 << 10;

  private ParquetScan() {}

  /**
   * A FROM item {@code f}. Its columns are c0, c1 and so on, so that no column's name can hide
   * {@code file_index} or {@code file_row_number}.
   */
  static String of(List<String> paths, int columns) {
    return "read_parquet(["
        + paths.stream()
            .map(path -> Sql.text(GLOB.matcher(path).replaceAll("[$0]")))
            .collect(Collectors.joining(", "))
        + "], hive_partitioning = false, can_have_nan = true, int96_as = 'struct') f("
        + IntStream.range(0, columns).mapToObj(i -> "c" + i).collect(Collectors.joining(", "))
        + ")";
  }

  /** Where DuckDB finds at least so many rows of the top-level columns at these positions. */
  static String localPath(StoredFile file, List<Integer> columns, long rows, LocalCopies copies) {
    return file.localPath()
        .map(Path::toString)
        .filter(ParquetScan::canBeEscaped)
        .orElseGet(() -> copy(copies.cached(file), columns, rows, copies).toString());
  }

  /** In a glob, DuckDB takes a backslash for a separator on every system. */
  private static boolean canBeEscaped(String path) {
    return File.separatorChar == '\\' || !path.contains("\\") || !GLOB.matcher(path).find();
  }

  private static Path copy(StoredFile file, List<Integer> columns, long rows, LocalCopies copies) {
    ParquetFooter footer = ParquetFooter.read(file).orRefuse();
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
