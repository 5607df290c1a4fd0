package dev.icekeel.table.metadata;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Tells an engine by the keys that it leaves in a snapshot's summary. */
final class Writers {
  private static final List<Map.Entry<String, String>> KEY_PREFIXES =
      List.of(
          Map.entry("spark.", "Spark"),
          Map.entry("flink.", "Flink"),
          Map.entry("trino_", "Trino"),
          Map.entry("presto_", "Presto"),
          Map.entry("kafka.connect.", "Kafka Connect"),
          Map.entry("dremio", "Dremio"));

  private Writers() {}

  static Optional<String> identify(Map<String, String> summary) {
    String engine = summary.getOrDefault("engine-name", "");
    if (!engine.isEmpty()) {
      String name = engine.substring(0, 1).toUpperCase(Locale.ROOT) + engine.substring(1);
      return Optional.of((name + " " + summary.getOrDefault("engine-version", "")).strip());
    }
    return KEY_PREFIXES.stream()
        .filter(known -> summary.keySet().stream().anyMatch(key -> key.startsWith(known.getKey())))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(
            () ->
                Optional.ofNullable(summary.get("iceberg-version"))
                    .map(version -> version.replaceFirst(" \\(commit.*", "")));
  }
}
