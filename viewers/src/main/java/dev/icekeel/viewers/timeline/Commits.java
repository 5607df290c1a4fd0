package dev.icekeel.viewers.timeline;

import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** What a commit did, by its writer's own summary. */
final class Commits {
  private record Counter(String key, String sign, String noun) {}

  private static final List<Counter> FILES =
      List.of(
          new Counter("added-data-files", "+", "file"),
          new Counter("deleted-data-files", "−", "file"));
  private static final List<Counter> ROWS =
      List.of(
          new Counter("added-records", "+", "row"), new Counter("deleted-records", "−", "row"),
          new Counter("added-position-deletes", "+", "position delete"),
              new Counter("added-equality-deletes", "+", "equality delete"));

  private Commits() {}

  static double rowsTouched(Snapshot snapshot) {
    double rows = 0;
    for (Counter counter : ROWS) {
      rows += Math.max(0, snapshot.counter(counter.key()).orElse(0));
    }
    return rows;
  }

  /** As in "+4 files, +412,006 rows"; empty if the summary counts nothing. */
  static Optional<String> change(Snapshot snapshot) {
    var text = new StringJoiner(", ");
    for (Counter counter : Stream.concat(FILES.stream(), ROWS.stream()).toList()) {
      long count = snapshot.counter(counter.key()).orElse(0);
      if (count > 0) {
        text.add(counter.sign() + Quantities.count(count, counter.noun()));
      }
    }
    return text.length() == 0 ? Optional.empty() : Optional.of(text.toString());
  }
}
