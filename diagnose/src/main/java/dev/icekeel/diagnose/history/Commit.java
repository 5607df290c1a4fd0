package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commit that did something. Its snapshot may have expired, and then only its id is known.
 *
 * @param isOffMain whether it is known to lie on another branch, or to have been rolled back
 */
public record Commit(
    OptionalLong id, Optional<Snapshot> snapshot, String label, boolean isOffMain) {
  private static final List<String> JOB_KEYS =
      List.of(
          "spark.app.id",
          "app-id",
          "flink.job-id",
          "trino_query_id",
          "presto_query_id",
          "kafka.connect.commit-id");

  static Commit at(SnapshotOrder order, int position) {
    Snapshot snapshot = order.at(position);
    return new Commit(
        OptionalLong.of(snapshot.id()),
        Optional.of(snapshot),
        order.label(snapshot),
        order.isOffSelectedLine(snapshot));
  }

  /** The commit that a manifest entry says added its file. */
  static Commit claimedBy(SnapshotOrder order, ManifestEntry entry) {
    return withId(order, entry.snapshotId().stream().mapToLong(Inheritable::value).findFirst());
  }

  static Commit withId(SnapshotOrder order, OptionalLong id) {
    if (id.isEmpty()) {
      return new Commit(id, Optional.empty(), "an unrecorded commit", false);
    }
    int position = order.positionOf(id.getAsLong());
    return position >= 0
        ? at(order, position)
        : new Commit(id, Optional.empty(), "expired snapshot " + id.getAsLong(), false);
  }

  boolean isCompaction() {
    return snapshot.flatMap(Snapshot::operation).equals(Optional.of("replace"));
  }

  /** The engine and its job, as in "Spark 4.1, app-20260112", as far as the summary tells. */
  public Optional<String> writer() {
    if (snapshot.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> summary = snapshot.get().summary();
    Optional<String> job =
        JOB_KEYS.stream().filter(summary::containsKey).map(summary::get).findFirst();
    String text =
        Stream.concat(snapshot.get().writer().stream(), job.stream())
            .collect(Collectors.joining(", "));
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }

  /** As in "#14 (Spark 4.1, app-20260112)". */
  public String text() {
    return label + writer().map(writer -> " (" + writer + ")").orElse("");
  }
}
