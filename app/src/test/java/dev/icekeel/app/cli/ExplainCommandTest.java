package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
  @Test
  void namesTheTermThatSkipsAndTheExpressionThatCannot(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder).schema("id long").create().append(row(1), row(2)).append(row(9));

    JsonNode explained = icekeel("explain", table.folder(), "id > 5", "--format", "json").json();
    assertThat(explained.at("/stages/3/files").asInt()).isEqualTo(1);
    assertThat(explained.get("files").findValuesAsText("reason"))
        .containsExactly("overlap", "statistics");

    assertThat(icekeel("explain", table.folder(), "id % 8 = 1").out())
        .contains("2 files read: no partition or bound can rule out");
    assertThat(icekeel("explain", table.folder(), "nope > 1").exitCode()).isEqualTo(2);
  }
}
