package dev.icekeel.sample.lake;

import dev.icekeel.sample.TestTable;
import java.util.Map;

/** What engines add to a snapshot's summary to say who wrote it. */
final class Engines {
  private Engines() {}

  static Map<String, String> spark(String job, String commitTime) {
    String application = "app-" + commitTime.replaceAll("\\D", "") + "-0001";
    return Map.of(
        "engine-name",
        "spark",
        "engine-version",
        "4.1.0",
        "app-id",
        application,
        "app-name",
        job,
        "spark.app.id",
        application);
  }

  static Map<String, String> trino(String commitTime) {
    String digits = commitTime.replaceAll("\\D", "");
    return Map.of(
        "engine-name",
        "trino",
        "engine-version",
        "479",
        "trino_query_id",
        digits.substring(0, 8) + "_" + digits.substring(8) + "_00042_k7m2q");
  }

  static Map<String, String> flink(long checkpoint) {
    return Map.of(
        "engine-name",
        "flink",
        "engine-version",
        "2.1.1",
        "flink.job-id",
        "7c1e5b0a9d3f4e62b8a4f09c5d21e773",
        "flink.max-committed-checkpoint-id",
        Long.toString(checkpoint));
  }

  /** Makes the table's next commit the work of a Spark job at that time. */
  static TestTable bySpark(TestTable table, String time, String job) {
    return table.at(time).summary(spark(job, time));
  }

  static TestTable byTrino(TestTable table, String time) {
    return table.at(time).summary(trino(time));
  }

  static TestTable byFlink(TestTable table, String time, long checkpoint) {
    return table.at(time).summary(flink(checkpoint));
  }
}
