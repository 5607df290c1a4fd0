package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One table has the same hostile-looking text as a column, a value, a tag, a writer and a property.
 */
class HostileTextTest {
  private static final String OBEYED = "\u001b\u0007\u009b" + Character.toString(0x202E);
  private static final String TEXT = "=cmd|'\"`<script>" + OBEYED + "[31m$(id)\\";

  @TempDir static Path folder;
  private static Path table;

  @BeforeAll
  static void writeTable() throws IOException {
    TestTable written =
        TestTable.in(folder.resolve("t"))
            .schema(
                new Schema(
                    Types.NestedField.optional(1, "id", Types.IntegerType.get()),
                    Types.NestedField.optional(2, TEXT, Types.StringType.get())))
            .property(TEXT, TEXT)
            .create()
            .summary(Map.of("engine-name", TEXT, "app-id", TEXT))
            .append(row(1, TEXT))
            .tag(TEXT)
            .deletePositions(where("id", 1))
            .append(row(2, TEXT));
    table = written.folder();
    var before = written.dataFiles().stream().map(file -> file.location()).toList();
    for (var file : written.append(row(3, TEXT)).dataFiles()) {
      if (!before.contains(file.location())) {
        Files.delete(written.pathOf(file.location()));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "show|--bounds",
        "check",
        "diff|#1|#3|--rows",
        "history|id = 1|--at|#3",
        "sql|from t; from \"t$refs\"|--at|#1"
      })
  void aTerminalIsGivenNothingToObey(String line) {
    for (String format : List.of("table", "json")) {
      List<String> words = new ArrayList<>(List.of(line.split("\\|")));
      words.addAll(1, List.of(table.toString(), "--format", format));
      Run run = icekeel(words.toArray());
      assertThat(run.out()).as(run.err()).contains("<script>");
      assertThat(run.out() + run.err()).doesNotContain(OBEYED.split(""));
    }
  }

  @Test
  void jsonAndCsvKeepTheExactText() {
    assertThat(query("--format=json").json().path(0).path(TEXT).asText()).isEqualTo(TEXT);
    String cell = '"' + TEXT.replace("\"", "\"\"") + '"';
    assertThat(query("--format=csv").out().lines()).containsExactly("id," + cell, "1," + cell);
  }

  @Test
  void aSpreadsheetIsGivenNoFormula() {
    Run run = icekeel("sql", table, "from t", "--at", TEXT, "--format=csv", "--for-spreadsheet");
    assertThat(run.out().lines()).hasSize(2).allMatch(line -> line.contains(",\"'=cmd"));
  }

  @Test
  void theHtmlReportHasNoMarkupFromTheTable() throws IOException {
    Path report = folder.resolve("report.html");
    icekeel("check", table, "--html", report);
    assertThat(Files.readString(report)).contains("&lt;script&gt;").doesNotContain("<script");
  }

  @Test
  void anExportThatFailsHalfWayLeavesTheOldFileAndNothingElse(@TempDir Path exports)
      throws IOException {
    Path file = Files.writeString(exports.resolve("rows.csv"), "old");
    String failing = "select if(range < 50000, range, error('stop')) from range(60000)";

    assertThat(icekeel("sql", table, failing, "--output", file, "--overwrite").exitCode())
        .isEqualTo(2);
    assertThat(exports.toFile().list()).containsExactly("rows.csv");
    assertThat(file).hasContent("old");
  }

  private static Run query(String format) {
    return icekeel("sql", table, "from t", "--at", TEXT, format);
  }
}
