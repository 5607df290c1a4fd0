package dev.icekeel.query.exact;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.Queries;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrotliTest {
  @TempDir Path folder;

  @Test
  void aFalseCountOfNullsHidesNoValue() throws SQLException {
    TestTable table =
        TestTable.in(folder)
            .schema("id long, empty long")
            .create()
            .append(row(1, null), row(2, null));
    Path file =
        rewrite(
            table,
            "SELECT range AS id, NULL::BIGINT AS empty FROM range(1, 3)",
            "{id: 1, empty: 2}");
    Footers.edit(
        file,
        footer ->
            Footers.chunks(footer).getFirst().setStatistics(new Statistics().setNull_count(2)));

    assertThat(firstRow(table, "SELECT sum(id), count(empty) FROM t")).containsExactly("3", "0");
  }

  @Test
  void anIntegerWiderThanItsAnnotationKeepsItsValue() throws SQLException {
    TestTable table = TestTable.in(folder).schema("n int").create().append(row(10), row(300));
    Path file = rewrite(table, "SELECT unnest([10, 300]) AS n", "{n: 1}");
    Footers.edit(
        file,
        footer -> {
          footer.getSchema().getLast().setConverted_type(ConvertedType.INT_8).unsetLogicalType();
        });

    assertThat(firstRow(table, "SELECT min(n), max(n) FROM t")).containsExactly("10", "300");
  }

  private static Path rewrite(TestTable table, String select, String fieldIds) throws SQLException {
    Path file = table.pathOf(table.dataFiles().getFirst().location());
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        var statement = connection.createStatement()) {
      statement.execute(
          "COPY (%s) TO %s (COMPRESSION brotli, FIELD_IDS %s)"
              .formatted(select, Sql.text(file.toString()), fieldIds));
    }
    return file;
  }

  private static List<String> firstRow(TestTable table, String sql) {
    try (QueryResult result =
        Queries.SESSION.run(
            sql, QueryScope.of(Queries.state(table)), QueryOptions.DEFAULT, Progress.NONE)) {
      return result.nextBatch(Progress.NONE).getFirst().cells().stream().map(Cell::text).toList();
    }
  }
}
