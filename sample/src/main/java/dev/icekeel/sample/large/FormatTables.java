package dev.icekeel.sample.large;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;

/**
 * Tables whose cost lies in their files' format, their number of schemas or the size of their rows.
 */
public final class FormatTables {
  public static final int ROWS_IN_A_VERSION = 10;
  public static final int LARGE_ROW_BYTES = 200_000;
  private static final int FILES = 4;
  private static final int CHANGING_COLUMNS = 32;

  private FormatTables() {}

  /** Four files of rows with the ids from 0. */
  public static void rows(Path folder, String location, FileFormat format, int rows) {
    TestTable table =
        TestTable.in(folder)
            .schema("id long, kind int, code string, amount double")
            .property(TableProperties.AVRO_COMPRESSION, "snappy")
            .recordedAt(location)
            .create()
            .format(format);
    for (int file = 0; file < FILES; file++) {
      table.append(
          LongStream.range((long) rows * file / FILES, (long) rows * (file + 1) / FILES)
              .mapToObj(id -> Row.row(id, (int) (id % 97), Long.toString(id * 7919), id * 0.5))
              .toList());
    }
  }

  /** One Parquet file of rows that each hold a long text. */
  public static void largeRows(Path folder, String location, int rows) {
    TestTable table =
        TestTable.in(folder).schema("id long, text string").recordedAt(location).create();
    String text = "x".repeat(LARGE_ROW_BYTES);
    table.append(LongStream.range(0, rows).mapToObj(id -> Row.row(id, text)).toList());
  }

  /**
   * A Parquet file for each of so many schemas. Each schema drops the oldest of its predecessor's
   * columns, other than the id, and adds one. Every column holds the row's id.
   */
  public static void schemaVersions(Path folder, String location, int versions) throws IOException {
    TestTable written = TestTable.in(folder).schema("id long").recordedAt(location).create();
    Table table = written.iceberg();
    AppendFiles append = table.newFastAppend();
    List<Schema> schemas = new ArrayList<>();
    for (int version = 1; version <= versions; version++) {
      List<Types.NestedField> columns = new ArrayList<>(table.schema().columns());
      for (int id = version + 1; id <= version + CHANGING_COLUMNS; id++) {
        columns.add(Types.NestedField.optional(id, "c" + id, Types.LongType.get()));
      }
      schemas.add(new Schema(version, columns));
      append.appendFile(file(written, schemas.getLast(), (version - 1L) * ROWS_IN_A_VERSION));
    }
    append.commit();
    // Committing each schema would rewrite all those before it.
    Damage.to(written)
        .editMetadata(
            json -> {
              for (Schema schema : schemas) {
                JsonNode tree = JsonUtil.parse(SchemaParser.toJson(schema), node -> node);
                json.withArrayProperty("schemas").add(tree);
              }
              json.put("current-schema-id", versions)
                  .put("last-column-id", versions + CHANGING_COLUMNS);
            });
  }

  /** Iceberg's own writer loads Hadoop's configuration anew for each file. */
  private static DataFile file(TestTable table, Schema schema, long firstId) throws IOException {
    String location = table.iceberg().location() + "/data/" + firstId + ".parquet";
    Path file = table.pathOf(location);
    Files.createDirectories(file.getParent());
    MessageType columns = ParquetSchemaUtil.convert(schema, "row");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(columns)
            .withDictionaryEncoding(false)
            .build()) {
      for (long id = firstId; id < firstId + ROWS_IN_A_VERSION; id++) {
        var row = new SimpleGroup(columns);
        for (int i = 0; i < columns.getFieldCount(); i++) {
          row.add(i, id);
        }
        writer.write(row);
      }
    }
    return DataFiles.builder(table.iceberg().spec())
        .withPath(location)
        .withFileSizeInBytes(Files.size(file))
        .withRecordCount(ROWS_IN_A_VERSION)
        .build();
  }
}
