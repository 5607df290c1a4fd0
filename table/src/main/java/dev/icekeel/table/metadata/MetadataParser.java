package dev.icekeel.table.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * Reads table metadata of any format version. Only a file that is not a table's at all is refused.
 */
public final class MetadataParser {
  private MetadataParser() {}

  public static Reading<TableMetadata> read(StoredFile file) {
    return Reading.attempt(() -> parse(file.path(), MetadataJson.read(file).orRefuse()));
  }

  /**
   * Parses a document that is already at hand, such as a catalog's reply; the path is for messages.
   */
  public static Reading<TableMetadata> parse(String path, JsonNode document) {
    if (document.has("view-uuid") || document.has("current-version-id")) {
      return new Reading.Unreadable<>(
          Damage.unsupported(path, "is the metadata of a view, not of a table"));
    }
    JsonNode version = document.path("format-version");
    if (!version.isInt()) {
      return new Reading.Unreadable<>(
          Damage.corrupt(
              path,
              version.isMissingNode()
                  ? "is not Iceberg table metadata: it has no format-version"
                  : "has a format-version that is not a plain whole number, such as 2"));
    }
    return Reading.of(
        () ->
            Limits.withinMemory(
                path, () -> parse(new JsonFields(document, "", new ArrayList<>()))));
  }

  private static TableMetadata parse(JsonFields json) {
    int version = json.integer("format-version").orElseThrow();
    requireFieldsOf(version, json);
    Schemas schemas = Definitions.schemas(json);
    List<PartitionSpec> specs = Definitions.specs(json, schemas);
    OptionalLong currentSnapshotId = json.snapshotId("current-snapshot-id");
    return new TableMetadata(
        version,
        json.text("table-uuid"),
        json.text("location"),
        json.instant("last-updated-ms"),
        json.number("last-sequence-number"),
        json.integer("last-column-id"),
        json.integer("last-partition-id"),
        json.number("next-row-id"),
        schemas,
        specs,
        json.has("partition-specs") ? json.integer("default-spec-id") : OptionalInt.of(0),
        json.parseEach("sort-orders", Definitions::sortOrder),
        json.integer("default-sort-order-id"),
        json.textMap("properties"),
        currentSnapshotId,
        new Snapshots(json.parseEach("snapshots", HistoryParser::snapshot)),
        HistoryParser.refs(json, currentSnapshotId),
        json.parseEach("snapshot-log", HistoryParser::snapshotLogEntry),
        json.parseEach("metadata-log", HistoryParser::metadataLogEntry),
        json.parseEach("statistics", MetadataParser::statisticsFile),
        json.parseEach("partition-statistics", MetadataParser::statisticsFile),
        json.parseEach("encryption-keys", key -> key.text("key-id")),
        List.copyOf(json.invalidFields()));
  }

  private static void requireFieldsOf(int version, JsonFields json) {
    json.require("last-updated-ms", "last-column-id");
    if (version < TableMetadata.DRAFT_VERSION) {
      json.require("location");
    }
    if (version >= 2) {
      json.require(
          "table-uuid",
          "last-sequence-number",
          "schemas",
          "current-schema-id",
          "partition-specs",
          "default-spec-id",
          "last-partition-id",
          "sort-orders",
          "default-sort-order-id");
    } else {
      json.require(
          json.has("schemas") ? "current-schema-id" : "schema",
          json.has("partition-specs") ? "default-spec-id" : "partition-spec");
    }
    if (version >= 3) {
      json.require("next-row-id");
    }
  }

  private static Optional<StatisticsFile> statisticsFile(JsonFields json) {
    json.require("snapshot-id", "statistics-path", "file-size-in-bytes");
    OptionalLong snapshotId = json.number("snapshot-id");
    List<StatisticsFile.Blob> blobs =
        json.parseEach(
            "blob-metadata",
            blob ->
                blob.text("type")
                    .map(
                        type ->
                            new StatisticsFile.Blob(
                                type, blob.integers("fields"), blob.textMap("properties"))));
    return json.text("statistics-path")
        .filter(_ -> snapshotId.isPresent())
        .map(
            path ->
                new StatisticsFile(
                    snapshotId.getAsLong(),
                    path,
                    json.number("file-size-in-bytes"),
                    json.number("file-footer-size-in-bytes"),
                    blobs));
  }
}
