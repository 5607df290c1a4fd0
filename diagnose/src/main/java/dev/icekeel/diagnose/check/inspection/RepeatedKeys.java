package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Message;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.Row;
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
    if (table.index().selectedData().isEmpty()) {
      return List.of();
    }
    List<String> columns = key.stream().map(RepeatedKeys::columnSql).toList();
    String sql =
        "SELECT count(*), list(DISTINCT _file), concat_ws(', ', %1$s) FROM t WHERE %2$s IS NOT NULL GROUP BY %1$s HAVING count(*) > 1 ORDER BY %1$s"
            .formatted(String.join(", ", columns), String.join(" IS NOT NULL AND ", columns));
    Map<KnownFile, InFile> repeats = new LinkedHashMap<>();
    try (var session = new QuerySession();
        QueryResult result =
            session.run(
                sql,
                QueryScope.of(table.state()),
                new QueryOptions(false, false).fromStore(),
                table.progress())) {
      result.forEachRow(table.progress(), row -> add(table, row, repeats));
    }
    return List.copyOf(repeats.values());
  }

  private static String columnSql(List<String> path) {
    return path.stream().map(Sql::identifier).collect(Collectors.joining(".", "t.", ""));
  }

  /** Counts the repeats of one key against the newest file that has the key. */
  private static void add(CheckContext table, Row row, Map<KnownFile, InFile> repeats) {
    Optional<KnownFile> file = newest(table, (Cell.ListOf) row.get(1));
    if (file.isPresent()) {
      long rows = Long.parseLong(row.get(0).text()) - 1;
      repeats.merge(
          file.get(),
          new InFile(file.get(), rows, new Message.Data(row.get(2).text())),
          (known, more) -> new InFile(known.file(), known.rows() + more.rows(), known.example()));
    }
  }

  private static Optional<KnownFile> newest(CheckContext table, Cell.ListOf paths) {
    return paths.elements().stream()
        .flatMap(path -> table.index().find(path.text()).stream())
        .max(
            Comparator.<KnownFile>comparingInt(file -> file.snapshots().first())
                .thenComparing(KnownFile::path));
  }
}
