package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandTest {
  @Test
  void tellsWhoDeletedARowAndWhatStillHoldsIt(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder)
            .schema("id long")
            .create()
            .append(row(1), row(2))
            .tag("before")
            .deletePositions(where("id", 2));
    JsonNode history = icekeel("history", table.folder(), "id = 2;", "--format", "json").json();
    assertThat(history.get("verdict").asText()).isEqualTo("not-live");
    assertThat(history.at("/copies/0/position").asInt()).isEqualTo(1);
    assertThat(history.at("/copies/0/values/id").asInt()).isEqualTo(2);
    assertThat(history.at("/copies/0/events/1/snapshot").asText())
        .isEqualTo(Long.toString(table.snapshotId()));
    assertThat(history.at("/liveIn/refs/0").asText()).isEqualTo("before");
    assertThat(icekeel("history", table.folder(), "id = 2", "--at", "before").out())
        .startsWith("One live row in #1");
    assertThat(icekeel("history", table.folder(), "nope = 1").exitCode()).isEqualTo(2);
    assertThat(icekeel("history", table.folder(), " ").exitCode()).isEqualTo(2);
  }
}
