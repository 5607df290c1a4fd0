package dev.icekeel.app.cli;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.FileNames;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairCommandTest {
  @TempDir Path folder;

  private TestTable table() {
    return TestTable.in(folder.resolve("t"))
        .schema("id long")
        .create()
        .append(row(1), row(2))
        .append(row(3));
  }

  @Test
  void aHealthyTableSaysSoAndWritesNothing() {
    Run run = Run.icekeel("repair", table().folder(), "--output", folder.resolve("out"));
    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).contains("nothing to repair");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aWrittenRepairCanBeQueriedAndCheckedInPlace() {
    TestTable table = table();
    Damage.to(table)
        .deletePositionAt(
            table.dataFiles().getFirst(),
            "s3://old/" + FileNames.of(table.dataFiles().getFirst().location()),
            0)
        .delete(table.dataFiles().getLast());
    Path out = folder.resolve("out");
    JsonNode plan =
        Run.icekeel("repair", table.folder(), "--output", out, "--format", "json").json();
    assertThat(plan.path("chosen").asText()).isEqualTo("drop");
    assertThat(plan.path("options").path(0).path("rowsLost").asLong()).isEqualTo(1);
    assertThat(out.resolve(plan.path("metadataFile").asText())).isRegularFile();
    assertThat(
            Run.icekeel(
                    "sql", table.folder(), "select id from t", "--repair", out, "--format", "csv")
                .out()
                .lines())
        .containsExactly("id", "2");
    assertThat(Run.icekeel("check", table.folder(), "--repair", out).exitCode()).isZero();
    assertThat(Run.icekeel("check", table.folder()).exitCode()).isEqualTo(1);
  }

  @Test
  void withoutASafeDefaultTheOutputNeedsAnOption() {
    TestTable table = table().deletePositions(where("id", 1));
    Damage.to(table).delete(table.deleteFiles().getFirst());
    Path out = folder.resolve("out");
    Run refused = Run.icekeel("repair", table.folder(), "--output", out);
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.out()).contains("Deleted rows come back");
    assertThat(refused.err()).contains("--option");
    assertThat(out).doesNotExist();
    assertThat(
            Run.icekeel("repair", table.folder(), "--output", out, "--option", "drop").exitCode())
        .isZero();
  }
}
