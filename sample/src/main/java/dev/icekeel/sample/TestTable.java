package dev.icekeel.sample;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionStatsHandler;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DeleteFileSet;
import org.jspecify.annotations.Nullable;

/**
 * A real Iceberg table in a folder, written by Iceberg Java in a few lines:
 *
 * {@snippet :
 * TestTable table = TestTable.in(folder).schema("id long, town string").partitionBy("town").create()
 *     .append(row(1, "Bern"), row(2, "Graz"))
 *     .deletePositions(where("id", 2));
 * }
 *
 * <p>Each commit is a minute after the one before, unless {@link #at} says otherwise.
 */
public final class TestTable {
  private final Path folder;
  private final FolderOperations operations;
  private final Table table;
  private final FileWriters writers;
  private Commits commits;

  TestTable(Path folder, FolderOperations operations) {
    this.folder = folder;
    this.operations = operations;
    this.table = new BaseTable(operations, String.valueOf(folder.getFileName()), _ -> {});
    this.writers = new FileWriters(table, operations);
    this.commits = new Commits(table, writers, SnapshotRef.MAIN_BRANCH);
  }

  /** Starts a table whose {@code data} and {@code metadata} folders go in the given folder. */
  public static TableBuilder in(Path folder) {
    return new TableBuilder(folder);
  }

  /** Sets the time of the next commit, such as {@code 2026-03-01T09:30:00Z}. */
  public TestTable at(String instant) {
    operations.nextCommitAt(Instant.parse(instant));
    return this;
  }

  /** Sets the format of the data and delete files written from now on. */
  public TestTable format(FileFormat format) {
    writers.format(format);
    return this;
  }

  /** Closes a Parquet row group after this many rows, from now on. */
  public TestTable rowsPerGroup(int rows) {
    writers.rowsPerGroup(rows);
    return this;
  }

  /** Adds entries, such as {@code engine-name}, to the summaries of snapshots from now on. */
  public TestTable summary(Map<String, String> entries) {
    operations.addToSummaries(entries);
    return this;
  }

  /** Sends later commits to a branch, which starts at the current snapshot if it is new. */
  public TestTable onBranch(String name) {
    if (table.currentSnapshot() != null && !table.refs().containsKey(name)) {
      table.manageSnapshots().createBranch(name).commit();
    }
    commits = new Commits(table, writers, name);
    return this;
  }

  /** Commits one data file for each partition that the rows fall in. */
  public TestTable append(Row... rows) {
    return append(List.of(rows));
  }

  public TestTable append(List<Row> rows) {
    commits.append(writeDataFiles(rows));
    return this;
  }

  /** Deletes with one position delete file a partition or, in version 3, with deletion vectors. */
  public TestTable deletePositions(Predicate<Row> filter) {
    commits.mergeOnRead(filter, null);
    return this;
  }

  /** Deletes as {@link #deletePositions} does, and adds the changed rows in the same commit. */
  public TestTable updateMergeOnRead(Predicate<Row> filter, UnaryOperator<Row> change) {
    commits.mergeOnRead(filter, change);
    return this;
  }

  /** Deletes by rewriting the files that hold the rows. */
  public TestTable deleteCopyOnWrite(Predicate<Row> filter) {
    commits.copyOnWrite(filter, null);
    return this;
  }

  /** Updates by rewriting the files that hold the rows. Version 3 keeps their row ids. */
  public TestTable updateCopyOnWrite(Predicate<Row> filter, UnaryOperator<Row> change) {
    commits.copyOnWrite(filter, change);
    return this;
  }

  /**
   * Commits one equality delete file that applies to all partitions. Each key holds the values of
   * the named columns. A table with no unpartitioned spec gains one.
   */
  public TestTable deleteEqual(List<String> columns, Row... keys) {
    DeleteFile file =
        writers.equalityDeletes(
            fieldIds(columns), List.of(keys), commits.unpartitionedSpec(), null);
    commits.rowDelta(List.of(file), List.of());
    return this;
  }

  /** Commits equality deletes by top-level columns of whole rows, each in its row's partition. */
  public TestTable deleteEqualInPartition(List<String> columns, Row... rows) {
    commits.rowDelta(partitionDeletes(fieldIds(columns), List.of(rows)), List.of());
    return this;
  }

  /** Commits rows together with equality deletes on their identifier fields, as Flink does. */
  public TestTable upsert(List<Row> rows) {
    List<Integer> ids = table.schema().identifierFieldIds().stream().sorted().toList();
    commits.rowDelta(partitionDeletes(ids, rows), writeDataFiles(rows));
    return this;
  }

  /** Rewrites the table into one file for each partition, and drops its delete files. */
  public TestTable compact() {
    return compact(_ -> true);
  }

  /** As {@link #compact()}, for some of the data files. */
  public TestTable compact(Predicate<DataFile> chosen) {
    commits.compact(chosen);
    return this;
  }

  /** Commits a schema change: {@code alter(s -> s.renameColumn("a", "b"))}. */
  public TestTable alter(UnaryOperator<UpdateSchema> change) {
    change.apply(table.updateSchema()).commit();
    return this;
  }

  /** Commits a spec change: {@code repartition(s -> s.addField(Expressions.day("placed")))}. */
  public TestTable repartition(UnaryOperator<UpdatePartitionSpec> change) {
    change.apply(table.updateSpec()).commit();
    return this;
  }

  public TestTable property(String key, String value) {
    table.updateProperties().set(key, value).commit();
    return this;
  }

  public TestTable upgradeTo(int formatVersion) {
    return property(TableProperties.FORMAT_VERSION, Integer.toString(formatVersion));
  }

  /** Tags the head of the branch being written. */
  public TestTable tag(String name) {
    table.manageSnapshots().createTag(name, snapshotId()).commit();
    return this;
  }

  public TestTable rollbackTo(long snapshotId) {
    table.manageSnapshots().rollbackTo(snapshotId).commit();
    return this;
  }

  /** Expires a snapshot, and deletes the files that only it reached. */
  public TestTable expire(long... snapshotIds) {
    // Expiry by age would depend on today's date.
    ExpireSnapshots expiry = table.expireSnapshots().expireOlderThan(0);
    Arrays.stream(snapshotIds).forEach(expiry::expireSnapshotId);
    expiry.commit();
    return this;
  }

  /** Commits a Puffin file of distinct-value sketches and, if partitioned, partition statistics. */
  public TestTable analyze() {
    long id = snapshotId();
    String path = operations.metadataFileLocation(id + "-" + UUID.randomUUID() + ".stats");
    table
        .updateStatistics()
        .setStatistics(DistinctValues.write(table, table.snapshot(id), rows(), path))
        .commit();
    if (table.spec().isPartitioned()) {
      table
          .updatePartitionStatistics()
          .setPartitionStatistics(
              Io.call(() -> PartitionStatsHandler.computeAndWriteStatsFile(table, id)))
          .commit();
    }
    return this;
  }

  /** Writes data files and leaves it to the caller to commit them through {@link #iceberg}. */
  public List<DataFile> writeDataFiles(List<Row> rows) {
    return List.copyOf(writers.data(rows).keySet());
  }

  /** The table in Iceberg Java, for whatever this class does not do. */
  public Table iceberg() {
    return table;
  }

  public Path folder() {
    return folder;
  }

  /** The newest metadata file. */
  public Path metadataFile() {
    return pathOf(operations.current().metadataFileLocation());
  }

  /** Where a path that the table records is on disk. */
  public Path pathOf(String recorded) {
    return operations.io().resolve(recorded);
  }

  /** The head of the branch being written. */
  public long snapshotId() {
    return commits.head();
  }

  /** The snapshots of all branches, oldest first. */
  public List<Long> snapshotIds() {
    return operations.current().snapshots().stream().map(Snapshot::snapshotId).toList();
  }

  /** The live data files of the branch being written, oldest first. */
  public List<DataFile> dataFiles() {
    return LiveRows.tasks(commits.scan()).stream().map(FileScanTask::file).toList();
  }

  /** The delete files that apply to some live data file. */
  public List<DeleteFile> deleteFiles() {
    Set<DeleteFile> files = DeleteFileSet.create();
    LiveRows.tasks(commits.scan()).forEach(task -> files.addAll(task.deletes()));
    return List.copyOf(files);
  }

  /** The live rows of the branch being written, as Iceberg Java reads them. */
  public List<Row> rows() {
    return LiveRows.read(commits.scan()).stream().map(LiveRow::row).toList();
  }

  /** The live rows at a snapshot, in that snapshot's schema. */
  public List<Row> rowsAt(long snapshotId) {
    return LiveRows.read(table.newScan().useSnapshot(snapshotId)).stream()
        .map(LiveRow::row)
        .toList();
  }

  FileWriters writers() {
    return writers;
  }

  Commits commits() {
    return commits;
  }

  private List<Integer> fieldIds(List<String> columns) {
    return columns.stream()
        .map(name -> Objects.requireNonNull(table.schema().findField(name), name).fieldId())
        .toList();
  }

  private List<DeleteFile> partitionDeletes(List<Integer> ids, List<Row> rows) {
    List<Integer> columnIds =
        table.schema().columns().stream().map(Types.NestedField::fieldId).toList();
    List<DeleteFile> files = new ArrayList<>();
    writers
        .byPartition(table.schema(), rows)
        .forEach(
            (partition, members) -> {
              List<Row> keys =
                  members.stream()
                      .map(row -> row.select(ids.stream().map(columnIds::indexOf).toList()))
                      .toList();
              files.add(writers.equalityDeletes(ids, keys, table.spec(), partition));
            });
    return files;
  }

  /** A live row, with the data file that holds it and, from version 3, its row id. */
  public record StoredRow(Row row, String dataFile, @Nullable Long rowId) {}

  /** As {@link #rows}, with where each is stored. */
  public List<StoredRow> storedRows() {
    return LiveRows.read(commits.scan()).stream()
        .map(live -> new StoredRow(live.row(), live.task().file().location(), live.rowId()))
        .toList();
  }

  /** Moves the table to a metadata file that something else wrote, as repointing a catalog does. */
  public TestTable pointAt(String metadataLocation) {
    operations.pointAt(metadataLocation);
    return this;
  }
}
