package dev.icekeel.table.metadata;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * The state of a table after one commit.
 *
 * @param sequenceNumber 0 in format version 1
 * @param manifestList absent in the oldest tables, which have {@code inlineManifests} instead
 * @param summary the writer's own account of the commit, {@code operation} included; it can be
 *     wrong
 */
public record Snapshot(
    long id,
    OptionalLong parentId,
    long sequenceNumber,
    Instant committedAt,
    Optional<String> manifestList,
    Optional<List<String>> inlineManifests,
    Map<String, String> summary,
    OptionalInt schemaId,
    OptionalLong firstRowId,
    OptionalLong addedRows,
    Optional<String> keyId) {

  /** One of append, overwrite, delete and replace, if the writer kept to the specification. */
  public Optional<String> operation() {
    return Optional.ofNullable(summary.get("operation"));
  }

  /** A counter of the summary, such as {@code added-records}. */
  public OptionalLong counter(String key) {
    String value = summary.get(key);
    try {
      return value == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(value));
    } catch (NumberFormatException e) {
      return OptionalLong.empty();
    }
  }

  /** The engine that committed, as in "Spark 4.1.2", where the summary gives it away. */
  public Optional<String> writer() {
    return Writers.identify(summary);
  }
}
