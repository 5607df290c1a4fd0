package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpCommandTest {
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void write() {
    table =
        TestTable.in(folder)
            .schema("id long, town string, fare decimal(9,2)")
            .partitionBy("town")
            .formatVersion(3)
            .create()
            .append(
                row(1, "Bern\u001b", "-900.00"),
                row(2, "Bern\u001b", "3.50"),
                row(3, "Bern\u001b", null));
  }

  @Test
  void printsAManifestsBoundsAndPartitionsAsTypedJson() {
    Run run = icekeel("dump", manifest(), "--format", "json");

    assertThat(run.exitCode()).isZero();
    assertThat(run.json().path("kind").asText()).isEqualTo("manifest");
    JsonNode entry = run.json().at("/entries/0");
    assertThat(entry.at("/partition/town").asText()).isEqualTo("Bern\u001b");
    assertThat(entry.path("snapshot").textValue()).isEqualTo(Long.toString(table.snapshotId()));
    assertThat(entry.at("/metrics/2/nulls").intValue()).isEqualTo(1);
    assertThat(run.out()).contains("\"lower\" : -900.00");
  }

  @Test
  void keepsAFilesTextFromSteeringTheTerminal() {
    Run run = icekeel("dump", manifest());

    assertThat(run.out())
        .startsWith("Manifest, ")
        .contains("town=Bern\\u001b", "-900.00")
        .doesNotContain("\u001b");
  }

  @Test
  void listsTheRowsThatADeletionVectorDeletes() {
    table.deletePositions(where("id", 2).or(where("id", 3)));

    Run run =
        icekeel(
            "dump", table.pathOf(table.deleteFiles().getFirst().location()), "--format", "json");

    assertThat(run.json().at("/blobs/0/deletedPositions").toString())
        .isEqualTo("[{\"from\":1,\"to\":2,\"rows\":2}]");
  }

  @Test
  void showsWhatDecodedOfAnInvalidFileThenEachFault() {
    Damage.to(table).editMetadata(json -> json.put("current-schema-id", 9).remove("next-row-id"));

    Run run = icekeel("dump", table.metadataFile());

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.out()).contains("decimal(9, 2)", Long.toString(table.snapshotId()));
    assertThat(run.err()).contains("current-schema-id is 9", "next-row-id is missing");
  }

  @Test
  void printsWholeJsonForAFileThatDoesNotDecode() {
    Path data = table.pathOf(table.dataFiles().getFirst().location());
    Damage.truncate(data, 20);

    Run run = icekeel("dump", data, "--format", "json");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.json().at("/problems/0").asText()).contains("has no footer");
  }

  @Test
  void listsWhereTheBytesGo() {
    Run run = icekeel("dump", table.pathOf(table.dataFiles().getFirst().location()), "--layout");

    assertThat(run.out()).containsSubsequence("PAR1", "Row group 0 / fare", "Footer", "PAR1");
  }

  @Test
  void refusesAFolderAndAMissingFile() {
    assertThat(icekeel("dump", folder).err()).contains("is a folder", "icekeel show");
    assertThat(icekeel("dump", folder.resolve("none.avro")).err())
        .contains("none.avro does not exist");
  }

  private Path manifest() {
    return table.pathOf(
        table.iceberg().currentSnapshot().allManifests(table.iceberg().io()).getFirst().path());
  }
}
