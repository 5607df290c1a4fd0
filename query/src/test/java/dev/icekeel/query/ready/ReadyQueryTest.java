package dev.icekeel.query.ready;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.trino.TrinoNames;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadyQueryTest {
  private static final TableName AWKWARD = new TableName(List.of("shop", "old"), "a\"b`c");
  private static final TableAddress TABLE =
      new TableAddress(
          Optional.of(AWKWARD),
          TrinoNames.of(Map.of("trino.catalog", "lake"), AWKWARD).table(""),
          "C:\\it's \"x\"\\v1.metadata.json",
          Optional.empty());

  @Test
  void eachDialectQuotesInItsOwnWay() {
    assertThat(ReadyQuery.SPARK.of(TABLE, 7))
        .isEqualTo("SELECT * FROM `shop`.`old`.`a\"b``c` VERSION AS OF 7");
    assertThat(ReadyQuery.TRINO.of(TABLE, 7))
        .isEqualTo("SELECT * FROM \"lake\".\"shop.old\".\"a\"\"b`c\" FOR VERSION AS OF 7");
    assertThat(ReadyQuery.DUCKDB.of(TABLE, 7))
        .isEqualTo(
            "SELECT * FROM iceberg_scan('C:\\it''s \"x\"\\v1.metadata.json', snapshot_from_id = 7)");
    assertThat(ReadyQuery.PYICEBERG.of(TABLE, 7))
        .contains(
            "from_metadata(\"C:\\\\it's \\\"x\\\"\\\\v1.metadata.json\")", "scan(snapshot_id=7)");
  }

  @Test
  void sparkIsGivenTheFileWhereItCouldNotFindTheName(@TempDir Path folder) {
    var variable =
        new TableAddress(
            Optional.of(new TableName(List.of("shop"), "a${x}")),
            "",
            "/v1.metadata.json",
            Optional.empty());
    assertThat(ReadyQuery.SPARK.of(variable, 7)).endsWith(".load(\"/v1.metadata.json\")");

    TestTable written =
        TestTable.in(folder.resolve("shop/orders"))
            .schema("id long")
            .create()
            .append(dev.icekeel.sample.Row.row(1));
    try (Source source = Source.open(SourceSpec.of(folder.toString()), Progress.NONE)) {
      LoadedTable table = source.load(new TableName(List.of("shop"), "orders"), Progress.NONE);
      assertThat(ReadyQuery.SPARK.of(table, table.table().now().snapshot().orElseThrow()))
          .endsWith(written.metadataFile().getFileName() + "\")");
    }
  }

  @Test
  void aTableWithoutACatalogIsNamedByItsFileAndACopyByItsFolder(@TempDir Path folder) {
    TestTable written =
        TestTable.in(folder)
            .schema("id long")
            .recordedAt("s3://gone/t")
            .create()
            .append(dev.icekeel.sample.Row.row(1));
    try (Source source =
        Source.open(SourceSpec.of(written.metadataFile().toString()), Progress.NONE)) {
      LoadedTable table = source.loadSelected(Progress.NONE);
      var snapshot = table.table().now().snapshot().orElseThrow();
      assertThat(ReadyQuery.SPARK.of(table, snapshot))
          .contains(
              "\"versionAsOf\", \"" + written.snapshotId(),
              written.metadataFile().getFileName().toString());
      assertThat(ReadyQuery.DUCKDB.of(table, snapshot))
          .startsWith(
              "SELECT * FROM iceberg_scan('"
                  + written.folder()
                  + "', allow_moved_paths = true, version = '")
          .doesNotContain(".json");
    }
  }
}
