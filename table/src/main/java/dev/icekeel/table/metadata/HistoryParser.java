package dev.icekeel.table.metadata;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Parses the parts of a metadata file that tell its history: snapshots, refs and logs. */
final class HistoryParser {
  private HistoryParser() {}

  static Optional<Snapshot> snapshot(JsonFields json) {
    json.require("snapshot-id", "timestamp-ms");
    if (!json.has("manifests")) {
      json.require("manifest-list");
    }
    OptionalLong id = json.number("snapshot-id");
    if (id.isEmpty()) {
      return Optional.empty();
    }
    Optional<List<String>> inlineManifests =
        json.node().path("manifests").isArray()
            ? Optional.of(
                json.items("manifests").stream().map(item -> item.node().asText()).toList())
            : Optional.empty();
    return Optional.of(
        new Snapshot(
            id.getAsLong(),
            json.snapshotId("parent-snapshot-id"),
            json.number("sequence-number").orElse(0),
            json.instant("timestamp-ms").orElse(Instant.EPOCH),
            json.text("manifest-list"),
            inlineManifests,
            json.textMap("summary"),
            json.integer("schema-id"),
            json.number("first-row-id"),
            json.number("added-rows"),
            json.text("key-id")));
  }

  static Map<String, SnapshotRef> refs(JsonFields table, OptionalLong currentSnapshotId) {
    Map<String, SnapshotRef> refs = new LinkedHashMap<>();
    JsonFields all = table.object("refs");
    for (String name : all.keys()) {
      JsonFields json = all.object(name);
      json.require("snapshot-id", "type");
      boolean isBranch = json.text("type").orElse("").equalsIgnoreCase("branch");
      OptionalLong id = json.snapshotId("snapshot-id");
      if (id.isPresent()) {
        refs.put(
            name,
            new SnapshotRef(
                name,
                isBranch,
                id.getAsLong(),
                json.integer("min-snapshots-to-keep"),
                json.number("max-snapshot-age-ms"),
                json.number("max-ref-age-ms")));
      }
    }
    if (currentSnapshotId.isPresent()) {
      refs.putIfAbsent(
          SnapshotRef.MAIN,
          new SnapshotRef(
              SnapshotRef.MAIN,
              true,
              currentSnapshotId.getAsLong(),
              OptionalInt.empty(),
              OptionalLong.empty(),
              OptionalLong.empty()));
    }
    return Collections.unmodifiableMap(refs);
  }

  static Optional<SnapshotLogEntry> snapshotLogEntry(JsonFields json) {
    json.require("timestamp-ms", "snapshot-id");
    OptionalLong id = json.number("snapshot-id");
    return json.instant("timestamp-ms")
        .filter(_ -> id.isPresent())
        .map(time -> new SnapshotLogEntry(time, id.getAsLong()));
  }

  static Optional<MetadataLogEntry> metadataLogEntry(JsonFields json) {
    json.require("timestamp-ms", "metadata-file");
    return json.instant("timestamp-ms")
        .flatMap(time -> json.text("metadata-file").map(file -> new MetadataLogEntry(time, file)));
  }
}
