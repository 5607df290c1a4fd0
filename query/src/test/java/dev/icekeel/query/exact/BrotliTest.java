package dev.icekeel.query.exact;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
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
    Path file = table.pathOf(table.dataFiles().getFirst().location());
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        var statement = connection.createStatement()) {
      statement.execute(
          "COPY (SELECT range AS id, NULL::BIGINT AS empty FROM range(1, 3)) TO "
              + Sql.text(file.toString())
              + " (COMPRESSION brotli, FIELD_IDS {id: 1, empty: 2})");
    }
    Footers.edit(
        file,
        footer ->
            Footers.chunks(footer).getFirst().setStatistics(new Statistics().setNull_count(2)));

    try (var session = new QuerySession();
        Source source = Source.open(SourceSpec.of(table.metadataFile().toString()), Progress.NONE);
        QueryResult result =
            session.run(
                "SELECT sum(id), count(empty) FROM t",
                QueryScope.of(source.loadSelected(Progress.NONE).table().now()),
                QueryOptions.DEFAULT,
                Progress.NONE)) {
      assertThat(result.nextBatch(Progress.NONE).getFirst().cells())
          .extracting(Cell::text)
          .containsExactly("3", "0");
    }
  }
}
