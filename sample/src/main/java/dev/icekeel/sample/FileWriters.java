package dev.icekeel.sample;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.DeleteWriteResult;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Writes a table's data and delete files, without committing them. */
final class FileWriters {
  private final Table table;
  private final FolderOperations operations;
  private final Map<String, String> properties = new HashMap<>();
  private FileFormat format;
  private int taskId;

  FileWriters(Table table, FolderOperations operations) {
    this.table = table;
    this.operations = operations;
    this.format =
        FileFormat.fromString(
            table.properties().getOrDefault(TableProperties.DEFAULT_FILE_FORMAT, "parquet"));
  }

  void format(FileFormat next) {
    format = next;
  }

  void rowsPerGroup(int rows) {
    properties.put(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, "1");
    properties.put(
        TableProperties.PARQUET_ROW_GROUP_CHECK_MIN_RECORD_COUNT, Integer.toString(rows));
    properties.put(
        TableProperties.PARQUET_ROW_GROUP_CHECK_MAX_RECORD_COUNT, Integer.toString(rows));
  }

  /** One file for each partition, with its rows in order. Rows may end in their lineage. */
  Map<DataFile, List<Row>> data(List<Row> rows) {
    boolean lineage =
        TableUtil.supportsRowLineage(table)
            && rows.stream().anyMatch(row -> row.values().size() > table.schema().columns().size());
    Schema schema = lineage ? MetadataColumns.schemaWithRowLineage(table.schema()) : table.schema();
    GenericFileWriterFactory factory = factory().dataSchema(schema).build();
    OutputFileFactory names = names(format).build();
    Map<DataFile, List<Row>> files = new LinkedHashMap<>();
    byPartition(schema, rows)
        .forEach(
            (partition, members) -> {
              DataWriter<Record> writer =
                  factory.newDataWriter(
                      newFile(names, table.spec(), partition), table.spec(), partition);
              members.forEach(row -> writer.write(Records.toRecord(schema.asStruct(), row)));
              Io.run(writer::close);
              files.put(writer.toDataFile(), members);
            });
    return files;
  }

  /** Groups whole rows by their partition in the current spec. */
  Map<PartitionKey, List<Row>> byPartition(Schema schema, List<Row> rows) {
    InternalRecordWrapper wrapper = new InternalRecordWrapper(schema.asStruct());
    PartitionKey key = new PartitionKey(table.spec(), schema);
    Map<PartitionKey, List<Row>> groups = new LinkedHashMap<>();
    for (Row row : rows) {
      key.partition(wrapper.wrap(Records.toRecord(schema.asStruct(), row)));
      groups.computeIfAbsent(key.copy(), _ -> new ArrayList<>()).add(row);
    }
    return groups;
  }

  PartitionKey partitionOf(PartitionSpec spec, Schema schema, Row row) {
    PartitionKey key = new PartitionKey(spec, schema);
    key.partition(
        new InternalRecordWrapper(schema.asStruct())
            .wrap(Records.toRecord(schema.asStruct(), row)));
    return key;
  }

  /** One position delete file for data files that share a partition. */
  DeleteFile positionDeletes(Map<DataFile, List<Long>> positions) {
    List<DataFile> files =
        positions.keySet().stream().sorted(Comparator.comparing(DataFile::location)).toList();
    PartitionSpec spec = spec(files.getFirst());
    StructLike partition = files.getFirst().partition();
    PositionDeleteWriter<Record> writer =
        factory()
            .build()
            .newPositionDeleteWriter(
                newFile(names(format).suffix("deletes").build(), spec, partition), spec, partition);
    for (DataFile file : files) {
      Objects.requireNonNull(positions.get(file)).stream()
          .sorted()
          .forEach(
              position ->
                  writer.write(PositionDelete.<Record>create().set(file.location(), position)));
    }
    Io.run(writer::close);
    return writer.toDeleteFile();
  }

  /** One Puffin file of deletion vectors, each merged with the position deletes it replaces. */
  DeleteWriteResult deletionVectors(Map<DataFile, List<Long>> positions, List<FileScanTask> tasks) {
    DeleteLoader loader = new BaseDeleteLoader(file -> table.io().newInputFile(file.location()));
    Map<String, PositionDeleteIndex> earlier = new HashMap<>();
    for (FileScanTask task : tasks) {
      List<DeleteFile> deletes =
          task.deletes().stream()
              .filter(file -> file.content() == FileContent.POSITION_DELETES)
              .toList();
      if (!deletes.isEmpty()) {
        earlier.put(
            task.file().location(), loader.loadPositionDeletes(deletes, task.file().location()));
      }
    }
    DVFileWriter writer =
        new BaseDVFileWriter(
            names(FileFormat.PUFFIN).suffix("deletes").build(),
            path -> earlier.getOrDefault(path, PositionDeleteIndex.empty()));
    positions.forEach(
        (file, rows) ->
            rows.forEach(row -> writer.delete(file.location(), row, spec(file), file.partition())));
    Io.run(writer::close);
    return writer.result();
  }

  /** One equality delete file. Each key holds the values of the fields, in the order of the ids. */
  DeleteFile equalityDeletes(
      List<Integer> ids, List<Row> keys, PartitionSpec spec, @Nullable StructLike partition) {
    List<Types.NestedField> columns =
        new ArrayList<>(TypeUtil.select(table.schema(), Set.copyOf(ids)).columns());
    columns.sort(Comparator.comparingInt(column -> ids.indexOf(column.fieldId())));
    Schema schema = new Schema(columns);
    EqualityDeleteWriter<Record> writer =
        factory()
            .equalityDeleteRowSchema(schema)
            .equalityFieldIds(ids.stream().mapToInt(id -> id).toArray())
            .build()
            .newEqualityDeleteWriter(
                newFile(names(format).suffix("eq-deletes").build(), spec, partition),
                spec,
                partition);
    keys.forEach(
        key ->
            writer.write(Records.toRecord(schema.asStruct(), nest(schema.asStruct(), ids, key))));
    Io.run(writer::close);
    return writer.toDeleteFile();
  }

  private static Row nest(Types.StructType type, List<Integer> ids, Row key) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Types.NestedField field : type.fields()) {
      values.add(
          field.type().isStructType()
              ? nest(field.type().asStructType(), ids, key)
              : key.values().get(ids.indexOf(field.fieldId())));
    }
    return Row.of(values);
  }

  private PartitionSpec spec(DataFile file) {
    return Objects.requireNonNull(table.specs().get(file.specId()));
  }

  private GenericFileWriterFactory.Builder factory() {
    return new GenericFileWriterFactory.Builder(table)
        .dataFileFormat(format)
        .deleteFileFormat(format)
        .writerProperties(properties);
  }

  private OutputFileFactory.Builder names(FileFormat extension) {
    return OutputFileFactory.builderFor(table, 0, taskId++)
        .operationId(operations.newUuid())
        .format(extension);
  }

  private static EncryptedOutputFile newFile(
      OutputFileFactory names, PartitionSpec spec, @Nullable StructLike partition) {
    return spec.isUnpartitioned() ? names.newOutputFile() : names.newOutputFile(spec, partition);
  }
}
