package dev.icekeel.sample;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.io.DeleteWriteResult;
import org.apache.iceberg.util.DeleteFileSet;
import org.jspecify.annotations.Nullable;

/** The row-level operations of an engine, each committed to one branch as one snapshot. */
final class Commits {
  private final Table table;
  private final FileWriters writers;
  private final String branch;

  Commits(Table table, FileWriters writers, String branch) {
    this.table = table;
    this.writers = writers;
    this.branch = branch;
  }

  TableScan scan() {
    return table.newScan().useRef(branch);
  }

  void append(Collection<DataFile> files) {
    AppendFiles append = table.newFastAppend();
    files.forEach(append::appendFile);
    append.toBranch(branch).commit();
  }

  /** Merge-on-read: marks the matching rows deleted and, for an update, adds their new versions. */
  void mergeOnRead(Predicate<Row> filter, @Nullable UnaryOperator<Row> change) {
    Map<DataFile, List<Long>> positions = new LinkedHashMap<>();
    List<Row> updated = new ArrayList<>();
    for (LiveRow live : matching(LiveRows.read(scan()), filter)) {
      positions.computeIfAbsent(live.task().file(), _ -> new ArrayList<>()).add(live.position());
      if (change != null) {
        updated.add(live.updatedTo(change.apply(live.row())));
      }
    }
    deletePositions(positions, writers.data(updated).keySet());
  }

  void deletePositions(Map<DataFile, List<Long>> positions, Collection<DataFile> added) {
    RowDelta delta = table.newRowDelta().validateFromSnapshot(head());
    if (TableUtil.formatVersion(table) >= 3) {
      DeleteWriteResult vectors = writers.deletionVectors(positions, LiveRows.tasks(scan()));
      vectors.deleteFiles().forEach(delta::addDeletes);
      vectors.rewrittenDeleteFiles().forEach(delta::removeDeletes);
    } else {
      Map<String, Map<DataFile, List<Long>>> byPartition = new TreeMap<>();
      positions.forEach(
          (file, rows) ->
              byPartition
                  .computeIfAbsent(partitionOf(file), _ -> new LinkedHashMap<>())
                  .put(file, rows));
      byPartition.values().forEach(group -> delta.addDeletes(writers.positionDeletes(group)));
    }
    added.forEach(delta::addRows);
    delta.toBranch(branch).commit();
  }

  void rowDelta(Collection<DeleteFile> deletes, Collection<DataFile> added) {
    RowDelta delta = table.newRowDelta();
    deletes.forEach(delta::addDeletes);
    added.forEach(delta::addRows);
    delta.toBranch(branch).commit();
  }

  /** Copy-on-write: replaces each file that holds a matching row. */
  void copyOnWrite(Predicate<Row> filter, @Nullable UnaryOperator<Row> change) {
    List<LiveRow> all = LiveRows.read(scan());
    Set<DataFile> touched = new LinkedHashSet<>();
    matching(all, filter).forEach(live -> touched.add(live.task().file()));
    List<Row> kept = new ArrayList<>();
    for (LiveRow live : all) {
      if (filter.test(live.row())) {
        if (change != null) {
          kept.add(live.updatedTo(change.apply(live.row())));
        }
      } else if (touched.contains(live.task().file())) {
        kept.add(live.carriedOver());
      }
    }
    overwrite(touched, writers.data(kept).keySet());
  }

  void overwrite(Collection<DataFile> removed, Collection<DataFile> added) {
    OverwriteFiles overwrite = table.newOverwrite();
    removed.forEach(overwrite::deleteFile);
    added.forEach(overwrite::addFile);
    overwrite.toBranch(branch).commit();
  }

  /** Rewrites the chosen files into one for each partition, with their deletes applied. */
  void compact(Predicate<DataFile> chosen) {
    List<Row> rows = new ArrayList<>();
    for (FileScanTask task : LiveRows.tasks(scan())) {
      if (chosen.test(task.file())) {
        LiveRows.read(table, table.schema(), task).forEach(live -> rows.add(live.carriedOver()));
      }
    }
    rewrite(chosen, writers.data(rows).keySet());
  }

  /** Replaces the chosen files, and drops the delete files that applied only to them. */
  void rewrite(Predicate<DataFile> chosen, Collection<DataFile> added) {
    RewriteFiles rewrite = table.newRewrite().validateFromSnapshot(head());
    Set<DeleteFile> spent = DeleteFileSet.create();
    Set<DeleteFile> needed = DeleteFileSet.create();
    for (FileScanTask task : LiveRows.tasks(scan())) {
      if (chosen.test(task.file())) {
        rewrite.deleteFile(task.file());
        spent.addAll(task.deletes());
      } else {
        needed.addAll(task.deletes());
      }
    }
    spent.stream().filter(file -> !needed.contains(file)).forEach(rewrite::deleteFile);
    added.forEach(rewrite::addFile);
    rewrite.toBranch(branch).commit();
  }

  /** A spec with no fields, under which equality deletes are global. Adds one if there is none. */
  PartitionSpec unpartitionedSpec() {
    Optional<PartitionSpec> known =
        table.specs().values().stream().filter(spec -> spec.fields().isEmpty()).findFirst();
    if (known.isPresent()) {
      return known.get();
    }
    TableOperations operations = ((HasTableOperations) table).operations();
    TableMetadata base = operations.current();
    operations.commit(
        base,
        TableMetadata.buildFrom(base).addPartitionSpec(PartitionSpec.unpartitioned()).build());
    return unpartitionedSpec();
  }

  long head() {
    return table.snapshot(branch).snapshotId();
  }

  private String partitionOf(DataFile file) {
    PartitionSpec spec = Objects.requireNonNull(table.specs().get(file.specId()));
    StringBuilder key =
        new StringBuilder(spec.specId() + "/" + spec.partitionToPath(file.partition()));
    for (int i = 0; i < spec.fields().size(); i++) {
      // A path does not tell null from the text "null".
      key.append(file.partition().get(i, Object.class) == null);
    }
    return key.toString();
  }

  private static List<LiveRow> matching(List<LiveRow> rows, Predicate<Row> filter) {
    List<LiveRow> matches = rows.stream().filter(live -> filter.test(live.row())).toList();
    if (matches.isEmpty()) {
      throw new IllegalArgumentException("None of the " + rows.size() + " live rows matches");
    }
    return matches;
  }
}
