package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Message;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.sql.Sql;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds live rows of the selected snapshot that repeat a key, in DuckDB, which can spill to disk.
 */
public final class RepeatedKeys {

  /** The rows of one file whose key a row of an older file, or an earlier row, has too. */
  public record InFile(KnownFile file, long rows, Message.Data example) {}

  private RepeatedKeys() {}

  /** Each column is given by the names that lead to it. Refuses if the snapshot cannot be read. */
  public static List<InFile> of(CheckContext table, List<List<String>> key) {
    if (table.inventory().selectedData().isEmpty()) {
      return List.of();
    }
    List<String> columns =
        key.stream()
            .map(
                path ->
                    path.stream().map(Sql::identifier).collect(Collectors.joining(".", "t.", "")))
            .toList();
    String sql =
        "SELECT count(*), list(DISTINCT _file), concat_ws(', ', "
            + String.join(", ", columns)
            + ") FROM t WHERE "
            + columns.stream()
                .map(column -> column + " IS NOT NULL")
                .collect(Collectors.joining(" AND "))
            + " GROUP BY "
            + String.join(", ", columns)
            + " HAVING count(*) > 1 ORDER BY "
            + String.join(", ", columns);
    Map<KnownFile, InFile> repeats = new LinkedHashMap<>();
    try (var session = new QuerySession();
        QueryResult result =
            session.run(
                sql,
                QueryScope.of(table.state()),
                new QueryOptions(false, false).fromStore(),
                table.progress())) {
      result.forEachRow(
          table.progress(),
          row ->
              newest(table, (Cell.ListOf) row.get(1))
                  .ifPresent(
                      file ->
                          repeats.merge(
                              file,
                              new InFile(
                                  file,
                                  Long.parseLong(row.get(0).text()) - 1,
                                  new Message.Data(row.get(2).text())),
                              (known, more) ->
                                  new InFile(file, known.rows() + more.rows(), known.example()))));
    }
    return List.copyOf(repeats.values());
  }

  private static Optional<KnownFile> newest(CheckContext table, Cell.ListOf paths) {
    return paths.elements().stream()
        .flatMap(path -> table.inventory().find(path.text()).stream())
        .max(
            Comparator.<KnownFile>comparingInt(file -> file.snapshots().first())
                .thenComparing(KnownFile::path));
  }
}
