package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Tables.newest;
import static dev.icekeel.diagnose.check.Tables.object;
import static dev.icekeel.diagnose.check.Tables.towns;
import static dev.icekeel.diagnose.check.Tables.write;
import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.types.Types;

final class ManifestCases extends RuleCases {
  ManifestCases() {
    lists();
    entries();
    acrossSnapshots();
    health();
  }

  private void lists() {
    error(
        "missing-file", "a manifest deleted", METADATA, manifest((_, file) -> Damage.delete(file)));
    error(
        "unreadable-file",
        "a manifest cut inside its block",
        METADATA,
        manifest((_, file) -> Damage.truncate(file, 20)));
    error(
        "wrong-file-size",
        "a manifest's length misrecorded",
        METADATA,
        listEntry(entry -> entry.put("manifest_length", 10L)));
    error(
        "wrong-manifest-counts",
        "no live files claimed",
        METADATA,
        listEntry(entry -> entry.put("added_files_count", 0)));
    warning(
        "wrong-manifest-counts",
        "too many rows claimed",
        METADATA,
        listEntry(entry -> entry.put("added_rows_count", 9L)));
    error(
        "wrong-partition-summary",
        "a range that misses the file",
        METADATA,
        listEntry(
            entry ->
                ((GenericRecord) ((List<?>) entry.get("partitions")).getFirst())
                    .put("upper_bound", UTF_8.encode("Aarau"))));
    error(
        "nonconforming-metadata",
        "data listed as deletes",
        METADATA,
        listEntry(entry -> entry.put("content", 1)));
    warning(
        "nonconforming-metadata",
        "a manifest without field ids",
        METADATA,
        manifest(
            (damage, file) ->
                damage.editManifest(
                    file,
                    avro ->
                        avro.editSchema(
                            json ->
                                json.path("fields")
                                    .forEach(field -> ((ObjectNode) field).remove("field-id"))))));
    error(
        "duplicate-file",
        "a manifest listed twice",
        METADATA,
        manifest(
            (damage, _) ->
                damage.editManifestList(list -> list.records().add(list.records().getFirst()))));
    error(
        "lost-files",
        "an append that dropped a manifest",
        METADATA,
        folder ->
            Damage.to(towns(folder))
                .editManifestList(list -> list.records().removeLast())
                .manifestList());
    error(
        "wrong-snapshot-id",
        "a snapshot with its parent's list",
        METADATA,
        metadata(
            json ->
                object(json, "/snapshots/1")
                    .set("manifest-list", json.at("/snapshots/0/manifest-list"))));
    error(
        "unreadable-file",
        "a data file in a manifest's place",
        METADATA,
        manifest((_, file) -> write(file, "PAR1 and more")));
    warning(
        "row-id-overlap",
        "two snapshots from row id 0",
        METADATA,
        metadata(3, json -> object(json, "/snapshots/1").put("first-row-id", 0)));
    warning(
        "invalid-bound",
        "an int in eight bytes",
        METADATA,
        dataFile(
            folder -> TestTable.in(folder).schema("id int").create().append(row(0)),
            (damage, file) ->
                damage.setMetric(file, "lower_bounds", "id", ByteBuffer.allocate(8))));
    warning(
        "wrong-summary",
        "a wrong total",
        METADATA,
        metadata(json -> object(json, "/snapshots/1/summary").put("total-records", "40")));
    warning(
        "wrong-snapshot-id",
        "a list written for another snapshot",
        METADATA,
        folder -> {
          TestTable table = towns(folder);
          Damage.to(table).editManifestList(list -> list.header().put("snapshot-id", "17"));
          return table.metadataFile();
        });
    quiet(
        "wrong-partition-summary wrong-partition wrong-bounds invalid-bound",
        "null and NaN partitions",
        folder ->
            TestTable.in(folder)
                .schema("id int, size double")
                .partitionBy("size")
                .create()
                .append(row(1, Double.NaN), row(2, null), row(3, -0.0), row(4, 1.5)));
  }

  private void entries() {
    error(
        "invalid-bound",
        "a lower bound above the upper",
        METADATA,
        dataFile((damage, file) -> damage.setBounds(file, "id", 4L, 3L)));
    error(
        "invalid-bound",
        "a long of three bytes",
        METADATA,
        dataFile(
            (damage, file) ->
                damage.setMetric(file, "lower_bounds", "id", ByteBuffer.allocate(3))));
    warning(
        "invalid-split-offsets",
        "an offset past the end",
        METADATA,
        dataFile((damage, file) -> damage.set(file, "split_offsets", List.of(1L << 30))));
    error(
        "invalid-sequence-number",
        "last-sequence-number too low",
        METADATA,
        metadata(json -> json.put("last-sequence-number", 1)));
    error(
        "invalid-sequence-number",
        "an existing entry without one",
        METADATA,
        dataFile((damage, file) -> damage.editEntry(file, entry -> entry.put("status", 0))));
    error(
        "row-id-overlap",
        "two files from row id 0",
        METADATA,
        dataFile(
            folder -> towns(folder, 3), (damage, file) -> damage.set(file, "first_row_id", 0L)));
    quiet(
        "invalid-bound wrong-column-type wrong-bounds invalid-split-offsets",
        "promoted columns in several row groups",
        folder ->
            TestTable.in(folder)
                .schema("id int, size float, price decimal(5,2)")
                .create()
                .rowsPerGroup(1)
                .append(row(-1, 0.1, "1.50"), row(2, 2.5, "-3.00"))
                .alter(
                    schema ->
                        schema
                            .updateColumn("id", Types.LongType.get())
                            .updateColumn("size", Types.DoubleType.get())
                            .updateColumn("price", Types.DecimalType.of(12, 2))));
  }

  private void acrossSnapshots() {
    error("duplicate-file", "a replayed commit", METADATA, folder -> again(towns(folder)));
    warning(
        "reused-path",
        "one path with two row counts",
        METADATA,
        folder -> {
          TestTable table = towns(folder);
          DataFile file = newest(table);
          table.iceberg().newDelete().deleteFile(file).commit();
          table
              .iceberg()
              .newAppend()
              .appendFile(
                  DataFiles.builder(table.iceberg().spec())
                      .copy(file)
                      .withFileSizeInBytes(file.fileSizeInBytes() + 1)
                      .build())
              .commit();
          return table.pathOf(file.location());
        });
    warning(
        "removed-file-still-live",
        "a file deleted and added again",
        METADATA,
        folder -> {
          TestTable table = towns(folder);
          DataFile file = newest(table);
          table.iceberg().newDelete().deleteFile(file).commit();
          table.iceberg().newAppend().appendFile(file).commit();
          return table.pathOf(file.location());
        });
    quiet(
        "duplicate-file reused-path wrong-summary wrong-manifest-counts invalid-sequence-number row-id-overlap",
        "updates, merged manifests and a compaction",
        folder -> {
          TestTable table =
              towns(folder, 3)
                  .updateCopyOnWrite(where("id", 1), old -> old.with("note", "z"))
                  .deletePositions(where("id", 3));
          table.iceberg().rewriteManifests().clusterBy(_ -> "all").commit();
          table.compact();
        });
  }

  private void health() {
    advice(
        "small-files",
        "five small files in a partition",
        METADATA,
        folder -> appended(towns(folder), 4).metadataFile());
    advice(
        "missing-statistics",
        "Avro files, which have no bounds",
        METADATA,
        folder -> appended(towns(folder).format(FileFormat.AVRO), 1).metadataFile());
    advice(
        "too-many-manifests",
        "101 manifests",
        METADATA,
        folder -> {
          TestTable table =
              TestTable.in(folder)
                  .schema("id int")
                  .partitionBy("id")
                  .create()
                  .format(FileFormat.AVRO)
                  .append(IntStream.range(0, 101).mapToObj(Row::row).toList());
          table.iceberg().rewriteManifests().clusterBy(DataFile::location).commit();
          return Damage.to(table).manifestList();
        });
    quiet(
        "small-files missing-statistics too-many-manifests",
        "four small files in a partition",
        folder -> appended(towns(folder), 3));
  }

  private static TestTable appended(TestTable table, int commits) {
    IntStream.range(0, commits).forEach(i -> table.append(row(10 + i, "Bern")));
    return table;
  }

  private static Path again(TestTable table) {
    DataFile file = newest(table);
    table.iceberg().newAppend().appendFile(file).commit();
    return table.pathOf(file.location());
  }
}
