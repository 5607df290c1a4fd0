package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every command on a table that Iceberg Java upgraded to the draft, so it has both kinds of
 * manifest.
 */
class VersionFourTest {
  @TempDir static Path folder;
  private static TestTable table;

  @BeforeAll
  static void write() {
    table =
        TestTable.in(folder)
            .recordedAt("s3://lake/t")
            .schema("id long, town string")
            .partitionBy("town")
            .formatVersion(3)
            .create()
            .append(row(1, "Bern"), row(2, "Bern"))
            .upgradeTo(4)
            .append(row(3, "Graz"), row(4, "Graz"))
            .deletePositions(where("id", 3));
  }

  @Test
  void queriesTravelInTimeAndSayThatTheFormatIsADraft() {
    Run now = icekeel("sql", folder, "select id from t order by 1", "--format", "csv");
    assertThat(now.out().lines()).containsExactly("id", "1", "2", "4");
    assertThat(now.err()).contains("version 4 is a draft");
    assertThat(
            icekeel("sql", folder, "select sum(id) as s from t", "--at", "#2", "--format", "csv")
                .out()
                .lines())
        .containsExactly("s", "10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "show",
        "check --depth data",
        "diff #1 #3",
        "diff #1 #3 --rows",
        "explain id=4",
        "history id=3"
      })
  void eachCommandWorksAndSaysThatTheFormatIsADraft(String command) {
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    words.add(1, folder.toString());
    Run run = icekeel(words.toArray());
    assertThat(run.exitCode()).as(run.toString()).isZero();
    assertThat(run.out() + run.err()).contains("a draft").doesNotContain("error:");
  }

  @Test
  void checkFindsNothingButTheVersion() {
    JsonNode report = icekeel("check", folder, "--depth", "data", "--format", "json").json();
    assertThat(
            report
                .path("findings")
                .valueStream()
                .filter(finding -> !finding.path("severity").asText().equals("advice")))
        .extracting(finding -> finding.path("rule").asText())
        .containsExactly("unsupported-version");
    assertThat(report.path("notChecked")).isEmpty();
  }

  @Test
  void dumpListsTheEntriesOfAParquetManifest() {
    Path manifest = Damage.to(table).manifests().getFirst();
    Run dump = icekeel("dump", manifest);
    assertThat(dump.exitCode()).isZero();
    assertThat(dump.out()).contains("Manifest", "Parquet", "town=Graz", "Row groups");
  }
}
