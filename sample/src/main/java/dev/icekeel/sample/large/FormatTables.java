package dev.icekeel.sample.large;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;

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
      append.appendFile(file(table, schemas.getLast(), (version - 1L) * ROWS_IN_A_VERSION));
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

  private static DataFile file(Table table, Schema schema, long firstId) throws IOException {
    DataWriter<Record> writer =
        Parquet.writeData(
                table.io().newOutputFile(table.location() + "/data/" + firstId + ".parquet"))
            .schema(schema)
            .withSpec(table.spec())
            .set(TableProperties.PARQUET_COMPRESSION, "uncompressed")
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      for (long id = firstId; id < firstId + ROWS_IN_A_VERSION; id++) {
        Record row = GenericRecord.create(schema);
        for (int i = 0; i < row.size(); i++) {
          row.set(i, id);
        }
        writer.write(row);
      }
    }
    return writer.toDataFile();
  }
}
