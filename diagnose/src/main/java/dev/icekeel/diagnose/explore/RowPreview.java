package dev.icekeel.diagnose.explore;

import dev.icekeel.query.PreviewLimits;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.scan.DeleteFileRows;
import dev.icekeel.query.scan.FileScan;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.ScanTask;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The first rows of a data or delete file.
 *
 * @param complete whether there are no more
 */
public record RowPreview(List<ResultColumn> columns, List<Line> lines, boolean complete) {
  private static final int MOST_ROWS = 1_000;
  private static final int MOST_CELLS = 200_000;
  private static final int DELETED_BY = 1;

  /** A row, with the path of a delete file that removes it. */
  public record Line(Row row, Optional<String> deletedBy) {}

  /** The rows with their positions, deleted ones included. */
  public static RowPreview ofDataFile(
      QuerySession queries,
      TableState state,
      ManifestEntry data,
      boolean deletedOnly,
      PreviewLimits limits,
      Progress progress) {
    try (QueryResult result =
        queries.previewDataFile(
            state, data, deletedOnly ? limits : limits.first(MOST_ROWS + 1), progress)) {
      return read(
          result,
          withoutMark(result.columns()),
          row ->
              deletedOnly && row.get(DELETED_BY).isNull()
                  ? Optional.empty()
                  : Optional.of(lineOf(row)),
          progress);
    }
  }

  public static RowPreview ofDeleteFile(
      QuerySession queries,
      TableState state,
      ManifestEntry delete,
      PreviewLimits limits,
      Progress progress) {
    try (QueryResult result =
        queries.previewDeleteFile(state, delete, limits.first(MOST_ROWS + 1), progress)) {
      return unmarked(result, progress);
    }
  }

  /** For a file that has no table. */
  public static RowPreview ofFile(StoredFile file, PreviewLimits limits, Progress progress) {
    try (var queries = new QuerySession();
        QueryResult result = queries.previewFile(file, limits.first(MOST_ROWS + 1), progress)) {
      return unmarked(result, progress);
    }
  }

  private static RowPreview unmarked(QueryResult result, Progress progress) {
    return read(
        result, result.columns(), row -> Optional.of(new Line(row, Optional.empty())), progress);
  }

  /** How many of a data file's rows are left once its deletes are applied. */
  public static long countLive(
      QuerySession queries, TableState state, ScanTask file, Progress progress) {
    QueryScope scope =
        QueryScope.of(state).with("f", new FileScan(state, List.of(file), FileScan.Deletes.APPLY));
    try (QueryResult result =
        queries.run("SELECT count(*) FROM f", scope, QueryOptions.DEFAULT, progress)) {
      return Long.parseLong(result.next(1, progress).getFirst().get(0).text());
    }
  }

  /** How many positions a position delete file or deletion vector holds for each data file. */
  public static Map<String, Long> positionsByFile(
      QuerySession queries, TableState state, ManifestEntry delete, Progress progress) {
    QueryScope scope =
        QueryScope.of(state).with("f", DeleteFileRows.of(state.table(), delete.file()));
    try (QueryResult result =
        queries.run(
            "SELECT file_path, count(DISTINCT pos) FROM f GROUP BY 1",
            scope,
            QueryOptions.DEFAULT,
            progress)) {
      Map<String, Long> counts = new HashMap<>();
      result.forEachRow(
          progress, row -> counts.put(row.get(0).text(), Long.parseLong(row.get(1).text())));
      return counts;
    }
  }

  private static RowPreview read(
      QueryResult result,
      List<ResultColumn> columns,
      Function<Row, Optional<Line>> keep,
      Progress progress) {
    int most = Math.clamp(MOST_CELLS / Math.max(1, columns.size()), 50, MOST_ROWS);
    List<Line> lines = new ArrayList<>();
    List<Row> batch;
    do {
      batch = result.next(most + 1, progress);
      batch.forEach(row -> keep.apply(row).ifPresent(lines::add));
    } while (batch.size() > most && lines.size() <= most);
    return new RowPreview(columns, lines.stream().limit(most).toList(), lines.size() <= most);
  }

  private static Line lineOf(Row row) {
    Cell mark = row.get(DELETED_BY);
    return new Line(
        new Row(withoutMark(row.cells())),
        mark.isNull() ? Optional.empty() : Optional.of(mark.text()));
  }

  private static <T> List<T> withoutMark(List<T> all) {
    return IntStream.range(0, all.size()).filter(i -> i != DELETED_BY).mapToObj(all::get).toList();
  }
}
