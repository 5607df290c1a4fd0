package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckStreamsTest {
  @TempDir Path folder;

  @Test
  void consumersAndTheLatestMarkersAreShown() {
    TestTable table = TestTable.in(folder.resolve("t")).schema("id long").create().append(row(0));
    for (int checkpoint = 7; checkpoint <= 8; checkpoint++) {
      table
          .summary(
              Map.of("flink.job-id", "abc", "flink.max-committed-checkpoint-id", "" + checkpoint))
          .append(row(checkpoint));
    }
    table.summary(Map.of("kafka.connect.offsets.control.sink", "{\"0\":41}")).append(row(9));
    List<Long> ids = table.snapshotIds();
    table.expire(ids.getFirst());

    Run run = icekeel("check", table.folder(), "--consumer-at", ids.get(1));
    assertThat(run.out())
        .contains(
            "retains 3 snapshots, back to #2",
            "Flink job abc is at checkpoint 8 in #3",
            "Kafka Connect control.sink is at offsets {\"0\":41} in #4",
            "is an ancestor of #4, 2 commits behind")
        .doesNotContain("checkpoint 7", "WARNING");

    JsonNode report =
        icekeel("check", table.folder(), "--consumer-at", ids.getFirst(), "--format", "json")
            .json();
    assertThat(report.at("/findings/0/message").asText())
        .contains("every commit after it is retained");
    assertThat(report.at("/retention/consumers/0/ancestor").toString()).isEqualTo("false");
    assertThat(report.at("/retention/markers")).hasSize(2);
  }
}
