package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.query.result.CsvRows.Formulas;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  @TempDir Path folder;
  private TestTable table;
  private Path out;

  @BeforeEach
  void create() throws IOException {
    table =
        TestTable.in(folder.resolve("table"))
            .schema("id long, s string")
            .create()
            .append(row(Long.MAX_VALUE, "=1+1"), row(2, ""), row(3, null), row(-4, "a,\"b\"\n"));
    out = Files.createDirectory(folder.resolve("it's out"));
  }

  private Export.Outcome export(String sql, Path file, boolean replace, Formulas formulas) {
    try (QueryResult result = Queries.run(table, sql)) {
      return result.export(
          new Export(file, replace, formulas), List.of(new SortKey(0, false)), Progress.NONE);
    }
  }

  private Export.Outcome export(String sql, Path file) {
    return export(sql, file, false, Formulas.ESCAPE);
  }

  @Test
  void csvTellsNullFromEmptyTextAndDisarmsFormulas() {
    assertThat(export("FROM t", out.resolve("a.CSV"))).isEqualTo(new Export.Outcome(4, 1));
    export("SELECT s FROM t WHERE id > 3", out.resolve("b.csv"), false, Formulas.KEEP);

    assertThat(out.resolve("a.CSV"))
        .content()
        .isEqualTo("id,s\n-4,\"a,\"\"b\"\"\n\"\n2,\"\"\n3,\n9223372036854775807,'=1+1\n");
    assertThat(out.resolve("b.csv")).hasContent("s\n=1+1\n");
  }

  @Test
  void jsonNumbersRepeatedNames() {
    export("SELECT id, s AS id, 0 AS id_1 FROM t WHERE t.id = 3", out.resolve("a.json"));

    assertThat(out.resolve("a.json"))
        .hasContent("[\n  {\"id\": 3, \"id_2\": null, \"id_1\": 0}\n]\n");
  }

  @Test
  void parquetKeepsEveryDigitOfASum() {
    assertThat(export("SELECT sum(id), NULL n, [max(s)] FROM t", out.resolve("a.parquet")).rows())
        .isEqualTo(1);

    assertThat(
            Queries.lines(
                Queries.SESSION.previewFile(
                    LocalFile.open(out.resolve("a.parquet")), PreviewLimits.NONE, Progress.NONE)))
        .containsExactly("9223372036854775808|NULL|[\"a,\\\"b\\\"\\n\"]");
  }

  @Test
  void aFileIsReplacedOnlyWhenAskedAndOnlyByAWholeOne() throws IOException {
    Path file = Files.writeString(out.resolve("a.csv"), "mine");

    assertThatThrownBy(() -> export("SELECT 1 a", file)).hasMessageContaining("exists already");
    assertThatThrownBy(() -> export("SELECT s::INT FROM t", file, true, Formulas.KEEP))
        .isInstanceOf(QueryException.class);
    assertThat(file).hasContent("mine");
    export("SELECT 1 a", file, true, Formulas.KEEP);
    assertThat(file).hasContent("a\n1\n");
    assertThat(out.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void nothingIsWrittenInsideAnyTable() throws IOException {
    Path other = TestTable.in(folder.resolve("other")).schema("id int").create().folder();
    Path data = table.pathOf(table.dataFiles().getFirst().location());

    for (Path target :
        List.of(
            table.folder().resolve("a.csv"),
            data,
            out.resolve("../table/metadata/a.json"),
            other.resolve("a.csv"),
            Files.createSymbolicLink(out.resolve("folder"), data.getParent()).resolve("a.csv"),
            Files.createSymbolicLink(out.resolve("file.parquet"), data))) {
      assertThatThrownBy(() -> export("SELECT 1", target, true, Formulas.KEEP))
          .hasMessageContaining("never writes to a table");
    }
  }

  @Test
  void aBadNameOrFolderIsExplained() {
    assertThatThrownBy(() -> export("FROM t", out.resolve("a.xlsx")))
        .hasMessageContaining(".parquet, .csv or .json");
    assertThatThrownBy(() -> export("FROM t", out.resolve("no/a.csv")))
        .hasMessageContaining("folder does not exist");
  }
}
