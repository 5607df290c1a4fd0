package dev.icekeel.query.exact;

import dev.icekeel.sample.TestTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A Parquet file with a schema that Iceberg's own writers would not give it. */
final class ForeignParquet {
  private final MessageType schema;
  private final List<Group> rows = new ArrayList<>();

  private UnaryOperator<ExampleParquetWriter.Builder> options = UnaryOperator.identity();
  private Consumer<ColumnMetaData> footerEdit = _ -> {};

  ForeignParquet(String fields) {
    schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
  }

  /** Changes how the file is written, such as its encodings. */
  ForeignParquet writer(UnaryOperator<ExampleParquetWriter.Builder> change) {
    options = change;
    return this;
  }

  /** Edits the footer's account of each column chunk. */
  ForeignParquet footer(Consumer<ColumnMetaData> edit) {
    footerEdit = edit;
    return this;
  }

  ForeignParquet row(Consumer<Group> values) {
    rows.add(new SimpleGroup(schema));
    values.accept(rows.getLast());
    return this;
  }

  /** Commits the file with no column statistics, under the given partition values. */
  void appendTo(TestTable table, Object... partition) throws IOException {
    String location = write(table);
    PartitionSpec spec = table.iceberg().spec();
    PartitionData values = new PartitionData(spec.partitionType());
    IntStream.range(0, partition.length).forEach(i -> values.set(i, partition[i]));
    table
        .iceberg()
        .newFastAppend()
        .appendFile(
            DataFiles.builder(spec)
                .withPath(location)
                .withPartition(values)
                .withFileSizeInBytes(Files.size(table.pathOf(location)))
                .withRecordCount(rows.size())
                .build())
        .commit();
  }

  /** Commits the file as equality deletes of an unpartitioned table. */
  void deleteFrom(TestTable table, int... fieldIds) throws IOException {
    String location = write(table);
    table
        .iceberg()
        .newRowDelta()
        .addDeletes(
            org.apache.iceberg.FileMetadata.deleteFileBuilder(table.iceberg().spec())
                .ofEqualityDeletes(fieldIds)
                .withPath(location)
                .withFileSizeInBytes(Files.size(table.pathOf(location)))
                .withRecordCount(rows.size())
                .build())
        .commit();
  }

  private String write(TestTable table) throws IOException {
    String location =
        table.iceberg().location() + "/foreign-" + table.snapshotIds().size() + ".parquet";
    Path file = table.pathOf(location);
    try (ParquetWriter<Group> writer =
        options
            .apply(ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema))
            .build()) {
      for (Group row : rows) {
        writer.write(row);
      }
    }
    editFooter(file);
    return location;
  }

  private void editFooter(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = BytesUtils.readIntLittleEndian(bytes, bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    footer
        .getRow_groups()
        .forEach(
            group -> group.getColumns().forEach(chunk -> footerEdit.accept(chunk.getMeta_data())));
    var out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    BytesUtils.writeIntLittleEndian(out, out.size() - start);
    out.write(bytes, bytes.length - 4, 4);
    Files.write(file, out.toByteArray());
  }
}
