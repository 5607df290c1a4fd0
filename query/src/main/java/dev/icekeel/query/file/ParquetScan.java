package dev.icekeel.query.file;

import dev.icekeel.query.relation.Workspace;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.StoredFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB's own reading of Parquet files that have one schema. */
final class ParquetScan {
  private static final Pattern GLOB = Pattern.compile("[*?\\[]");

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

  /** Where DuckDB finds the footer and the top-level columns at these positions. */
  static String localPath(StoredFile file, List<Integer> columns, Workspace workspace) {
    return file.localPath()
        .map(Path::toString)
        .filter(ParquetScan::canBeEscaped)
        .orElseGet(
            () ->
                workspace
                    .copies()
                    .of(file, ranges(file, columns), workspace.progress())
                    .toString());
  }

  /** In a glob, DuckDB takes a backslash for a separator on every system. */
  private static boolean canBeEscaped(String path) {
    return File.separatorChar == '\\' || !path.contains("\\") || !GLOB.matcher(path).find();
  }

  private static List<ByteRange> ranges(StoredFile file, List<Integer> columns) {
    ParquetFooter footer = ParquetFooter.read(file).orRefuse();
    Set<String> names =
        columns.stream()
            .map(i -> footer.schema().children().get(i).name())
            .collect(Collectors.toSet());
    List<ByteRange> ranges =
        new ArrayList<>(
            List.of(
                new ByteRange(0, 4), ByteRange.between(footer.range().offset(), file.length())));
    for (int leaf = 0; leaf < footer.columns().size(); leaf++) {
      if (names.contains(footer.columns().get(leaf).path().getFirst())) {
        for (ColumnChunk chunk : footer.chunksOf(leaf)) {
          ranges.add(chunk.range());
          chunk.indexes().forEach(index -> ranges.add(index.range()));
        }
      }
    }
    return ranges;
  }
}
