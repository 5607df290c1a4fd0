package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Tables.newest;
import static dev.icekeel.diagnose.check.Tables.object;
import static dev.icekeel.diagnose.check.Tables.towns;
import static dev.icekeel.diagnose.check.finding.Depth.DATA;
import static dev.icekeel.diagnose.check.finding.Depth.FILES;
import static dev.icekeel.diagnose.check.finding.Depth.FOOTERS;
import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

final class FileCases extends RuleCases {
  FileCases() {
    existence();
    footers();
    rows();
  }

  private void existence() {
    error("missing-file", "a data file deleted", FILES, dataFile(Damage::delete));
    warning(
        "missing-file",
        "a file of history deleted",
        FILES,
        folder -> {
          TestTable table = towns(folder);
          DataFile old = newest(table);
          Damage.to(table.deleteCopyOnWrite(where("id", 3))).delete(old);
          return table.pathOf(old.location());
        });
    warning(
        "missing-file",
        "a statistics file deleted",
        FILES,
        folder -> {
          TestTable table = towns(folder).analyze();
          Path file = table.pathOf(table.iceberg().statisticsFiles().getFirst().path());
          Damage.delete(file);
          return file;
        });
    error(
        "wrong-file-size",
        "an upload that stopped",
        DATA,
        dataFile((_, file) -> Damage.truncate(Path.of(file.location()), 50)));
    error(
        "unreadable-file",
        "a footer overwritten",
        FOOTERS,
        dataFile((_, file) -> Damage.flip(Path.of(file.location()), -2)));
    error(
        "unreadable-file",
        "a page that fails its checksum",
        DATA,
        dataFile((_, file) -> Damage.flip(Path.of(file.location()), 40)));
    quiet(
        "missing-file unreadable-file wrong-file-size wrong-record-count",
        "a moved table in three formats, with expired files and statistics",
        folder -> {
          TestTable table =
              TestTable.in(folder)
                  .schema("id long, town string")
                  .partitionBy("town")
                  .recordedAt("s3://lake/t")
                  .create()
                  .append(row(1, "a/b %41"), row(2, "a/b %41"));
          table
              .deleteCopyOnWrite(where("id", 1))
              .expire(table.snapshotIds().getFirst())
              .analyze()
              .format(FileFormat.ORC)
              .append(row(3, "c"))
              .format(FileFormat.AVRO)
              .append(row(4, "d"));
        });
  }

  private void footers() {
    error(
        "wrong-record-count",
        "seven rows recorded of two",
        FOOTERS,
        dataFile((damage, file) -> damage.set(file, "record_count", 7L)));
    error(
        "wrong-record-count",
        "a count that the value counts contradict",
        METADATA,
        dataFile((damage, file) -> damage.set(file, "record_count", 7L)));
    error(
        "wrong-bounds",
        "an upper bound below a value",
        FOOTERS,
        dataFile((damage, file) -> damage.setBounds(file, "id", 3L, 3L)));
    error(
        "wrong-bounds",
        "the same in ORC",
        FOOTERS,
        dataFile(
            folder -> towns(folder).format(FileFormat.ORC).append(row(5, "Linz"), row(6, "Linz")),
            (damage, file) -> damage.setBounds(file, "id", 5L, 5L)));
    error(
        "wrong-bounds",
        "a null that is not counted",
        FOOTERS,
        dataFile(
            folder -> towns(folder).append(row(5, "Linz", null)),
            (damage, file) -> damage.setMetric(file, "null_value_counts", "note", 0L)));
    error(
        "wrong-column-type",
        "text under the id of a long",
        FOOTERS,
        folder ->
            imported(
                folder,
                "message m { required binary id (STRING) = 1; }",
                group -> group.append("id", "7")));
    error(
        "missing-field-ids",
        "no ids, and another order",
        FOOTERS,
        folder ->
            imported(
                folder,
                "message m { required int64 size; required int64 id; }",
                group -> group.append("size", 1L).append("id", 2L)));
    error(
        "missing-field-ids",
        "the ids of another schema",
        FOOTERS,
        folder ->
            imported(
                folder,
                "message m { required int64 size = 1; required int64 id = 2; }",
                group -> group.append("size", 1L).append("id", 2L)));
    warning(
        "missing-field-ids",
        "no ids, but the table's order",
        FOOTERS,
        folder ->
            imported(
                folder,
                "message m { required int64 id; required int64 size; }",
                group -> group.append("id", 1L).append("size", 2L)));
    error(
        "null-in-required",
        "a required column that the file lacks",
        FOOTERS,
        folder ->
            imported(
                folder,
                "message m { required int64 size = 2; }",
                group -> group.append("size", 1L)));
    quiet(
        "missing-field-ids",
        "columns that swapped names",
        folder ->
            towns(folder)
                .alter(schema -> schema.renameColumn("note", "x"))
                .alter(schema -> schema.renameColumn("id", "note"))
                .alter(schema -> schema.renameColumn("x", "id")));
    quiet(
        "wrong-bounds wrong-partition",
        "truncated and loose bounds",
        folder -> {
          TestTable table =
              TestTable.in(folder)
                  .schema("day date, note string")
                  .partitionBy("month(day)")
                  .create()
                  .append(row("1969-12-31", "ü".repeat(200)), row("1969-12-02", "a".repeat(5000)));
          Damage.to(table).setBounds(newest(table), "day", -400, 400);
        });
  }

  private void rows() {
    error(
        "wrong-partition",
        "a partition that the bounds contradict",
        METADATA,
        dataFile(
            (damage, file) -> damage.editEntry(file, entry -> partition(entry).put(0, "Linz"))));
    error(
        "wrong-partition",
        "a wrong bucket",
        DATA,
        dataFile(
            folder ->
                TestTable.in(folder)
                    .schema("id long")
                    .partitionBy("bucket(2, id)")
                    .create()
                    .append(IntStream.range(0, 20).mapToObj(Row::row).toList()),
            (damage, file) ->
                damage.editEntry(
                    file,
                    entry -> partition(entry).put(0, 1 - (Integer) partition(entry).get(0)))));
    error(
        "wrong-bounds",
        "a bound that only Avro's rows refute",
        DATA,
        dataFile(
            folder -> towns(folder).format(FileFormat.AVRO).append(row(5, "Linz"), row(6, "Linz")),
            (damage, file) ->
                damage.editEntry(
                    file,
                    entry -> {
                      GenericRecord recorded = (GenericRecord) entry.get("data_file");
                      var bound =
                          new GenericData.Record(
                              recorded
                                  .getSchema()
                                  .getField("upper_bounds")
                                  .schema()
                                  .getTypes()
                                  .getLast()
                                  .getElementType());
                      bound.put("key", 1);
                      bound.put("value", Conversions.toByteBuffer(Types.LongType.get(), 5L));
                      recorded.put("upper_bounds", List.of(bound));
                    })));
    error(
        "null-in-required",
        "a column made required over a null",
        METADATA,
        dataFile(
            folder -> towns(folder).deleteCopyOnWrite(where("id", 2)).append(row(5, "Linz", null)),
            (damage, _) ->
                damage.editMetadata(
                    json -> object(json, "/schemas/0/fields/2").put("required", true))));
    quiet(
        "null-in-required",
        "a required field of a null struct",
        folder ->
            TestTable.in(folder)
                .schema("id long not null, place struct<x int not null>")
                .create()
                .append(row(1, null), row(2, row(3))));
    warning(
        "duplicate-key",
        "an append in place of an upsert",
        DATA,
        dataFile(folder -> keyed(folder).append(row(2, "new")), (_, _) -> {}));
    quiet(
        "duplicate-key dangling-delete ineffective-delete",
        "upserts",
        folder -> keyed(folder).upsert(List.of(row(2, "new"))));
    quiet(
        "duplicate-key",
        "repeats in a column whose name is the key's in another case",
        folder ->
            TestTable.in(folder)
                .schema("ID long, id long not null")
                .identifiedBy("id")
                .create()
                .append(row(7, 1), row(7, 2)));
  }

  private static TestTable keyed(Path folder) {
    return TestTable.in(folder)
        .schema("\"the id\" long not null, note string")
        .identifiedBy("the id")
        .create()
        .upsert(List.of(row(1, "a"), row(2, "b")));
  }

  private static GenericRecord partition(GenericRecord entry) {
    return (GenericRecord) ((GenericRecord) entry.get("data_file")).get("partition");
  }

  /** Adds a plain Parquet file of one row to a table of id and size. */
  private static Path imported(Path folder, String schemaText, UnaryOperator<Group> fill) {
    return imported(folder, "id long not null, size long", schemaText, fill);
  }

  static Path imported(Path folder, String columns, String schemaText, UnaryOperator<Group> fill) {
    TestTable table = TestTable.in(folder).schema(columns).create();
    Path file = folder.resolve("imported.parquet");
    DataFile listed =
        DataFiles.builder(table.iceberg().spec())
            .withPath(file.toString())
            .withRecordCount(1)
            .withFileSizeInBytes(writeOneRow(file, schemaText, fill))
            .build();
    table.iceberg().newAppend().appendFile(listed).commit();
    return file;
  }

  /** Writes a plain Parquet file, and returns its size. */
  static long writeOneRow(Path file, String schemaText, UnaryOperator<Group> fill) {
    MessageType schema = MessageTypeParser.parseMessageType(schemaText);
    try {
      try (var writer =
          ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema).build()) {
        writer.write(fill.apply(new SimpleGroup(schema)));
      }
      return Files.size(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
