package dev.icekeel.diagnose.history;

import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;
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

  static Commit of(Ledger ledger, Snapshot snapshot) {
    return new Commit(
        OptionalLong.of(snapshot.id()),
        Optional.of(snapshot),
        ledger.snapshots.label(snapshot),
        ledger.isOffMain(snapshot));
  }

  /** The commit that a manifest entry says added or removed its file. */
  static Commit claimedBy(Ledger ledger, ManifestEntry entry) {
    if (entry.snapshotId().isEmpty()) {
      return new Commit(OptionalLong.empty(), Optional.empty(), "an unrecorded commit", false);
    }
    long id = entry.snapshotId().get().value();
    return ledger
        .snapshots
        .byId(id)
        .map(snapshot -> of(ledger, snapshot))
        .orElseGet(
            () ->
                new Commit(OptionalLong.of(id), Optional.empty(), "expired snapshot " + id, false));
  }

  public boolean isCompaction() {
    return snapshot.flatMap(Snapshot::operation).equals(Optional.of("replace"));
  }

  /** The engine and its job, as in "Spark 4.1, app-20260112", as far as the summary tells. */
  public Optional<String> writer() {
    return snapshot
        .map(
            known ->
                Stream.concat(
                        known.writer().stream(),
                        JOB_KEYS.stream()
                            .flatMap(key -> Stream.ofNullable(known.summary().get(key)))
                            .limit(1))
                    .collect(Collectors.joining(", ")))
        .filter(text -> !text.isEmpty());
  }

  /** As in "#14 (Spark 4.1, app-20260112)". */
  public String text() {
    return label + writer().map(writer -> " (" + writer + ")").orElse("");
  }
}
