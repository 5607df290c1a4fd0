package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Tables.array;
import static dev.icekeel.diagnose.check.Tables.object;
import static dev.icekeel.diagnose.check.Tables.sibling;
import static dev.icekeel.diagnose.check.Tables.towns;
import static dev.icekeel.diagnose.check.Tables.write;
import static dev.icekeel.diagnose.check.finding.Depth.DATA;
import static dev.icekeel.diagnose.check.finding.Depth.FILES;
import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.types.Types;

final class MetadataCases extends RuleCases {
  MetadataCases() {
    ids();
    history();
    conformance();
    folder();
  }

  private void ids() {
    error(
        "unsupported-version",
        "version 9",
        METADATA,
        metadata(json -> json.put("format-version", 9)));
    error(
        "duplicate-id",
        "two columns with one id",
        METADATA,
        metadata(json -> object(json, "/schemas/0/fields/2").put("id", 1)));
    error(
        "duplicate-id",
        "a snapshot listed twice",
        METADATA,
        metadata(json -> array(json, "/snapshots").add(json.at("/snapshots/0"))));
    error(
        "unknown-reference",
        "no such current schema",
        METADATA,
        metadata(json -> json.put("current-schema-id", 7)));
    error(
        "unknown-reference",
        "a tag on a lost snapshot",
        METADATA,
        metadata(
            json ->
                object(json, "/refs").putObject("q1").put("snapshot-id", 5).put("type", "tag")));
    error(
        "unknown-reference",
        "no such partition source",
        METADATA,
        metadata(json -> object(json, "/partition-specs/0/fields/0").put("source-id", 40)));
    error(
        "unknown-reference",
        "a manifest of an unknown spec",
        METADATA,
        listEntry(entry -> entry.put("partition_spec_id", 8)));
    error(
        "unknown-reference",
        "no such identifier field",
        METADATA,
        metadata(json -> object(json, "/schemas/0").putArray("identifier-field-ids").add(9)));
    warning(
        "unknown-reference",
        "a log entry for a lost snapshot",
        METADATA,
        metadata(json -> object(json, "/snapshot-log/0").put("snapshot-id", 5)));
    error(
        "duplicate-id",
        "a dropped column's id given again",
        METADATA,
        folder -> {
          TestTable table =
              towns(folder)
                  .alter(schema -> schema.deleteColumn("note"))
                  .alter(schema -> schema.addColumn("mood", Types.StringType.get()));
          Damage.to(table).editMetadata(json -> object(json, "/schemas/2/fields/2").put("id", 3));
          return table.metadataFile();
        });
    error(
        "stale-id-counter",
        "last-column-id too low",
        METADATA,
        metadata(json -> json.put("last-column-id", 2)));
    error(
        "stale-id-counter",
        "last-partition-id too low",
        METADATA,
        metadata(json -> json.put("last-partition-id", 999)));
    error(
        "stale-id-counter",
        "next-row-id too low",
        METADATA,
        metadata(3, json -> json.put("next-row-id", 3)));
    warning(
        "dropped-column-in-use",
        "an equality delete on a dropped column",
        METADATA,
        folder ->
            towns(folder)
                .deleteEqual(List.of("note"), row("a"))
                .alter(schema -> schema.deleteColumn("note"))
                .metadataFile());
    quiet(
        "duplicate-id unknown-reference stale-id-counter dropped-column-in-use missing-field-ids",
        "a column dropped and added again",
        folder ->
            towns(folder)
                .alter(schema -> schema.deleteColumn("note"))
                .alter(schema -> schema.addColumn("note", Types.IntegerType.get()))
                .append(row(5, "Bern", 7)));
  }

  private void history() {
    error(
        "ref-mismatch",
        "main behind the current snapshot",
        METADATA,
        metadata(
            json ->
                object(json, "/refs/main")
                    .set("snapshot-id", json.at("/snapshots/0/snapshot-id"))));
    error(
        "snapshot-cycle",
        "a parent that is the child",
        METADATA,
        metadata(
            json ->
                object(json, "/snapshots/0")
                    .set("parent-snapshot-id", json.at("/snapshots/1/snapshot-id"))));
    error(
        "clock-skew",
        "a log entry an hour ahead",
        METADATA,
        metadata(json -> advance(json, 3_600_000)));
    warning(
        "clock-skew",
        "an update in the future",
        METADATA,
        folder -> towns(folder).at("2027-01-01T00:00:00Z").append(row(5, "Bern")).metadataFile());
    advice(
        "metadata-bloat",
        "a metadata file of 11 MB",
        METADATA,
        metadata(json -> object(json, "/properties").put("comment", "x".repeat(11 << 20))));
    quiet(
        "clock-skew metadata-bloat",
        "a clock half a minute ahead",
        folder -> Damage.to(towns(folder)).editMetadata(json -> advance(json, 90_000)));
    quiet(
        "ref-mismatch snapshot-cycle forked-metadata orphan-file removed-file-still-live lost-files",
        "a rollback, a branch and an expired parent",
        folder -> {
          TestTable table = towns(folder);
          long second = table.snapshotId();
          table
              .deleteCopyOnWrite(where("id", 3))
              .rollbackTo(second)
              .append(row(5, "Bern"))
              .expire(table.snapshotIds().getFirst())
              .onBranch("audit")
              .append(row(6, "Linz"));
        });
  }

  private void conformance() {
    error(
        "nonconforming-metadata",
        "no last-sequence-number",
        METADATA,
        metadata(json -> json.remove("last-sequence-number")));
    error(
        "nonconforming-metadata",
        "a transform unfit for its column",
        METADATA,
        metadata(json -> object(json, "/partition-specs/0/fields/0").put("transform", "day")));
    warning(
        "nonconforming-metadata",
        "a summary without operation",
        METADATA,
        metadata(json -> object(json, "/snapshots/1/summary").remove("operation")));
    error(
        "nonconforming-metadata",
        "gzip under a plain name",
        METADATA,
        folder -> {
          Path file = towns(folder).metadataFile();
          Damage.editBytes(file, MetadataCases::gzip);
          return file;
        });
    warning(
        "metadata-dialect",
        "a summary without totals",
        METADATA,
        metadata(json -> object(json, "/snapshots/1/summary").retain("operation")));
    error(
        "invalid-name-mapping",
        "a mapping that is no JSON",
        METADATA,
        metadata(json -> object(json, "/properties").put("schema.name-mapping.default", "[{")));
    error(
        "wrong-column-type",
        "a long turned into a date",
        DATA,
        metadata(
            json -> {
              ObjectNode changed = object(json, "/schemas/0").deepCopy().put("schema-id", 1);
              object(changed, "/fields/0").put("type", "date");
              array(json.put("current-schema-id", 1), "/schemas").add(changed);
            }));
    quiet(
        "unsupported-version metadata-dialect nonconforming-metadata invalid-sequence-number row-id-overlap wrong-snapshot-id",
        "a table upgraded from version 1 to 3",
        folder ->
            towns(folder, 1)
                .upgradeTo(2)
                .deletePositions(where("id", 1))
                .upgradeTo(3)
                .append(row(5, "Bern"))
                .deletePositions(where("id", 2)));
    quiet(
        "invalid-name-mapping",
        "a mapping with an alias",
        folder ->
            towns(folder)
                .property(
                    "schema.name-mapping.default",
                    "[{\"field-id\":1,\"names\":[\"id\",\"key\"]}]"));
  }

  private void folder() {
    warning(
        "stale-pointer",
        "a hint one version behind",
        FILES,
        folder -> write(towns(folder).metadataFile().resolveSibling("version-hint.text"), "1"));
    warning(
        "forked-metadata",
        "two files of the newest version",
        FILES,
        folder ->
            sibling(
                towns(folder),
                "00002-rival.metadata.json",
                json -> json.put("last-updated-ms", json.path("last-updated-ms").asLong() - 1)));
    warning(
        "shared-location",
        "a dropped table's metadata",
        FILES,
        folder ->
            sibling(
                towns(folder),
                "00031-old.metadata.json",
                json ->
                    json.put("table-uuid", new UUID(1, 2).toString()).put("last-updated-ms", 1)));
    advice(
        "orphan-file",
        "a file of a failed job",
        FILES,
        folder -> write(towns(folder).folder().resolve("data/left.parquet"), "rows"));
    quiet(
        "stale-pointer shared-location orphan-file",
        "a current hint, a checksum file and a Delta log",
        folder -> {
          write(towns(folder).metadataFile().resolveSibling("version-hint.text"), "2\n");
          write(folder.resolve("metadata/.version-hint.text.crc"), "crc");
          write(folder.resolve("_delta_log/0.json"), "{}");
        });
    quiet(
        "forked-metadata",
        "a commit that lost a race and was retried",
        folder -> {
          TestTable table = towns(folder);
          sibling(table, "00002-lost.metadata.json", _ -> {});
          table.append(row(5, "Bern"));
        });
  }

  private static byte[] gzip(byte[] plain) {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  private static void advance(ObjectNode json, long millis) {
    object(json, "/snapshot-log/0")
        .put("timestamp-ms", json.at("/snapshot-log/0/timestamp-ms").asLong() + millis);
  }
}
