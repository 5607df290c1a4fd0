package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlCommandTest {
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void create() {
    table =
        TestTable.in(folder.resolve("lake/shop/items"))
            .schema("id int, name string")
            .create()
            .append(row(1, "=cup"))
            .tag("first")
            .append(row(20, "red\u001b[31m"), row(3, null));
  }

  @Test
  void printsOneArrayForEachStatement() {
    Run run =
        icekeel(
            "sql",
            table.metadataFile(),
            "select count(*) n from t; from items where false;",
            "--at",
            "first",
            "--format",
            "json");

    assertThat(run).isEqualTo(new Run(0, "[\n  {\"n\": 1}\n]\n[]\n", ""));
  }

  @Test
  void aTableAlignsNumbersAndDisarmsControlCharacters() {
    Run run = icekeel("sql", table.metadataFile(), "from t where id > 1 order by id");

    assertThat(run.out().lines())
        .containsExactly("id  name", "──  ─────────────", " 3  NULL", "20  red\\u001b[31m");
    assertThat(run.err()).contains("Other engines would have skipped 1");
    assertThat(icekeel("sql", table.metadataFile(), "from t where id > 1", "--no-prune").err())
        .isEmpty();
  }

  @Test
  void csvIsExactUnlessItIsForASpreadsheet() {
    String sql = "select '=cmd' as a, -1 as b";
    Run exact = Run.icekeel("sql", "@sample", "--format", "csv", sql);
    Run disarmed = Run.icekeel("sql", "@sample", "--format", "csv", "--for-spreadsheet", sql);

    assertThat(exact.out().lines()).containsExactly("a,b", "=cmd,-1");
    assertThat(disarmed.out().lines()).containsExactly("a,b", "'=cmd,-1");
    assertThat(disarmed.err()).contains("apostrophe");
  }

  @Test
  void aCatalogNeedsNoOpenTable() {
    TestTable.in(folder.resolve("lake/shop/other")).schema("id int").create();

    assertThat(
            icekeel(
                    "sql",
                    folder.resolve("lake"),
                    "select count(*) n from shop.items",
                    "--format",
                    "csv")
                .out())
        .isEqualTo("n\n3\n");
    assertThat(icekeel("sql", folder.resolve("lake"), "from t").err()).contains("--table");
  }

  @Test
  void anErrorIsMarkedInItsLine() {
    Run run = icekeel("sql", table.metadataFile(), "select 1;\nselect nope\nfrom t");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err().lines()).endsWith("  select nope", "         ^^^^");
  }

  @Test
  void aDamagedTableIsRefusedUnlessAPartIsAskedFor() {
    String lost = table.dataFiles().getFirst().location();
    Damage.to(table).delete(table.dataFiles().getFirst());

    Run refused = icekeel("sql", table.metadataFile(), "select count(*) n from t");
    Run partial =
        icekeel(
            "sql",
            table.metadataFile(),
            "select count(*) n from t",
            "--partial",
            "--format",
            "csv");

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).contains(lost, "--partial");
    assertThat(partial.out()).isEqualTo("n\n2\n");
    assertThat(partial.err()).contains("PARTIAL", lost);
  }

  @Test
  void outputTakesOneStatementAndReplacesOnlyWhenAsked() {
    Path file = folder.resolve("out.csv");

    assertThat(
            icekeel("sql", table.metadataFile(), "select 1; select 2", "--output", file).exitCode())
        .isEqualTo(2);
    assertThat(icekeel("sql", table.metadataFile(), "select 1 a", "--output", file).err())
        .contains("Wrote 1 row");
    assertThat(icekeel("sql", table.metadataFile(), "select 2 a", "--output", file).err())
        .contains("--overwrite");
    assertThat(
            icekeel("sql", table.metadataFile(), "select 3 a", "--output", file, "--overwrite")
                .exitCode())
        .isZero();
    assertThat(file).hasContent("a\n3\n");
  }

  @Test
  void aScriptMayStartWithAComment() {
    assertThat(
            icekeel(
                    "sql",
                    table.metadataFile(),
                    "-- how many\nselect count(*) n from t",
                    "--format",
                    "csv")
                .out())
        .isEqualTo("n\n3\n");
  }

  @Test
  void aDamagedFileWithTwoDeletionVectorsCountsOnce() throws IOException {
    TestTable table =
        TestTable.in(folder.resolve("vectors"))
            .schema("id long")
            .formatVersion(3)
            .create()
            .append(Row.row(1), Row.row(2))
            .append(Row.row(3), Row.row(4))
            .deletePositions(Row.where("id", 1, 3));
    try (Stream<Path> files = Files.walk(table.folder())) {
      Files.writeString(
          files.filter(file -> file.toString().endsWith(".puffin")).findFirst().orElseThrow(),
          "PFA1");
    }
    assertThat(icekeel("sql", table.folder(), "--partial", "from t").err())
        .contains("depend on 1 damaged file:");
  }
}
