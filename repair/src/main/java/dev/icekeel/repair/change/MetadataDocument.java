package dev.icekeel.repair.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.TableMetadata;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The JSON of the metadata file that a repair writes. Fields that are not edited stay as they were,
 * known or not.
 */
public final class MetadataDocument {
  private final ObjectNode json;
  private final String fileName;

  public MetadataDocument(ObjectNode json, String fileName) {
    this.json = json;
    this.fileName = fileName;
  }

  public MetadataDocument copy() {
    return new MetadataDocument(json.deepCopy(), fileName);
  }

  public ObjectNode json() {
    return json;
  }

  /** Relative to the table's folder. */
  public String path() {
    return "metadata/" + fileName;
  }

  public String location() {
    return Locations.withoutTrailingSlash(json.path("location").asText());
  }

  public int formatVersion() {
    return json.path("format-version").asInt();
  }

  public TableMetadata parse() {
    return MetadataParser.parse(path(), json).orRefuse();
  }

  /** The snapshots by their ids, to edit in place. */
  public Map<Long, ObjectNode> snapshots() {
    Map<Long, ObjectNode> byId = new LinkedHashMap<>();
    for (JsonNode snapshot : json.path("snapshots")) {
      if (snapshot instanceof ObjectNode object) {
        byId.putIfAbsent(object.path("snapshot-id").asLong(), object);
      }
    }
    return byId;
  }

  /** Raises a counter such as {@code last-column-id}, and says whether it was too low. */
  public boolean raise(String counter, long needed) {
    if (json.path(counter).isIntegralNumber() && json.path(counter).asLong() >= needed) {
      return false;
    }
    if (needed == (int) needed) {
      json.put(counter, (int) needed);
    } else {
      json.put(counter, needed);
    }
    return true;
  }

  /**
   * Makes the document's time this one, unless it is later already, and returns it in milliseconds.
   */
  public long touch(Instant time) {
    raise("last-updated-ms", time.toEpochMilli());
    return json.path("last-updated-ms").asLong();
  }

  /** Adds a snapshot at the document's time, and returns it for the caller to complete. */
  public ObjectNode addSnapshot(
      long id,
      OptionalLong parentId,
      long sequenceNumber,
      String manifestList,
      Map<String, String> summary) {
    ObjectNode snapshot = json.withArrayProperty("snapshots").addObject();
    if (formatVersion() > 1) {
      snapshot.put("sequence-number", sequenceNumber);
      raise("last-sequence-number", sequenceNumber);
    }
    snapshot.put("snapshot-id", id);
    parentId.ifPresent(parent -> snapshot.put("parent-snapshot-id", parent));
    snapshot.put("timestamp-ms", json.path("last-updated-ms").asLong());
    summary.forEach(snapshot.putObject("summary")::put);
    snapshot.put("manifest-list", manifestList);
    if (json.has("current-schema-id")) {
      snapshot.set("schema-id", json.get("current-schema-id"));
    }
    return snapshot;
  }

  /** Records the row ids that a snapshot hands out. */
  public void assignRowIds(ObjectNode snapshot, long first, long next) {
    snapshot.put("first-row-id", first).put("added-rows", next - first);
    raise("next-row-id", next);
  }

  public void setHead(String branch, long snapshotId) {
    json.withObjectProperty("refs")
        .withObjectProperty(branch)
        .put("snapshot-id", snapshotId)
        .put("type", "branch");
    if (branch.equals(SnapshotRef.MAIN)) {
      json.put("current-snapshot-id", snapshotId);
      ArrayNode log = json.withArrayProperty("snapshot-log");
      if (log.path(log.size() - 1).path("snapshot-id").asLong(-1) != snapshotId) {
        log.addObject()
            .put("timestamp-ms", json.path("last-updated-ms").asLong())
            .put("snapshot-id", snapshotId);
      }
    }
  }

  /**
   * Removes snapshots as an expiry does, with their statistics and the log up to the last of them.
   */
  public void expire(Set<Long> ids) {
    Predicate<JsonNode> isExpired = item -> ids.contains(item.path("snapshot-id").asLong());
    for (String list : List.of("snapshots", "statistics", "partition-statistics")) {
      removeFrom(list, isExpired);
    }
    if (json.get("snapshot-log") instanceof ArrayNode log) {
      List<JsonNode> kept =
          log.valueStream().toList().reversed().stream().takeWhile(isExpired.negate()).toList();
      log.removeAll().addAll(kept.reversed());
    }
  }

  /** Removes items from a top-level list, and says whether there were any. */
  public boolean removeFrom(String list, Predicate<JsonNode> test) {
    if (!(json.get(list) instanceof ArrayNode items)) {
      return false;
    }
    int before = items.size();
    return items.removeIf(test).size() < before;
  }
}
