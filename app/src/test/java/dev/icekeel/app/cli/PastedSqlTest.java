package dev.icekeel.app.cli;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SQL as it comes from other engines, word processors and shells. */
class PastedSqlTest {
  @TempDir static Path warehouse;

  @BeforeAll
  static void write() {
    TestTable.in(warehouse.resolve("shop/orders"))
        .schema("id long, town string")
        .create()
        .append(row(1, "Bern"));
  }

  @Test
  void aCatalogsNameInFrontMeansTheOpenCatalog() {
    Run run =
        Run.icekeel(
            "sql",
            warehouse,
            "select town, operation from prod.shop.orders, prod.shop.orders.snapshots",
            "--format",
            "csv");

    assertThat(run.out()).isEqualTo("town,operation\nBern,append\n");
    assertThat(run.err()).contains("taking prod to mean the open catalog");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select * from t /*+ OPTIONS('snapshot-id'='1') */     | AT (VERSION
      select * from t /*+ OPTIONS('tag'='a') */ where id = 1 | AT (VERSION
      select * from t settings iceberg_snapshot_id = 1      | AT (VERSION
      select * from t at branch audit                       | AT (VERSION
      select * from t timestamp as of 1772323200            | to_timestamp(1772323200)
      describe history t                                    | t$history
      describe table extended t | DESCRIBE t
          show create table t                                   | DESCRIBE t
      select "$path" from t                                 | Write _file
      select input_file_name() from t                       | Write _file
      select * from t where town = ‘Bern’                   | straight quotes
      select * from t where town = 'Z\uFFFDrich'            | LC_ALL
      """)
  void theReplyGivesOurSpelling(String sql, String reply) {
    Run run = Run.icekeel("sql", warehouse.resolve("shop/orders"), sql);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(reply);
  }
}
