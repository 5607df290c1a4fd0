package dev.icekeel.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteCounter;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PartitionUtil;

/** Reads a scan with Iceberg Java's planner, readers and delete filter. */
final class LiveRows {
  private LiveRows() {}

  static List<FileScanTask> tasks(TableScan scan) {
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> planned = scan.includeColumnStats().planFiles()) {
      planned.forEach(tasks::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Planning is parallel; commit order keeps rewrites and test failures repeatable.
    tasks.sort(
        Comparator.comparing((FileScanTask task) -> task.file().dataSequenceNumber())
            .thenComparing(task -> task.file().location()));
    return tasks;
  }

  static List<LiveRow> read(TableScan scan) {
    return tasks(scan).stream()
        .flatMap(task -> read(scan.table(), scan.schema(), task).stream())
        .toList();
  }

  static List<LiveRow> read(Table table, Schema schema, FileScanTask task) {
    boolean lineage = task.file().firstRowId() != null;
    Schema stored = lineage ? MetadataColumns.schemaWithRowLineage(schema) : schema;
    Deletes deletes =
        new Deletes(table, task, TypeUtil.join(stored, new Schema(MetadataColumns.ROW_POSITION)));
    Map<Integer, ?> constants = new HashMap<>(PartitionUtil.constantsMap(task));
    constants.keySet().removeIf(id -> schema.findField(id) != null);
    List<LiveRow> rows = new ArrayList<>();
    try (CloseableIterable<Record> records =
        FormatModelRegistry.<Record, Schema>readBuilder(
                task.file().format(), Record.class, table.io().newInputFile(task.file().location()))
            .project(deletes.requiredSchema())
            .idToConstant(constants)
            .build()) {
      for (Record record : deletes.filter(records)) {
        rows.add(
            new LiveRow(
                Records.toRow(schema.asStruct(), record),
                task,
                (Long) record.getField(MetadataColumns.ROW_POSITION.name()),
                (Long) record.getField(MetadataColumns.ROW_ID.name()),
                (Long) record.getField(MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.name())));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  /** Unlike {@link GenericDeleteFilter}, finds equality columns that have been dropped. */
  private static final class Deletes extends DeleteFilter<Record> {
    private final Table table;
    private final InternalRecordWrapper wrapper;

    Deletes(Table table, FileScanTask task, Schema wanted) {
      super(
          task.file().location(),
          task.deletes(),
          id -> newestField(table, id),
          wanted,
          new DeleteCounter(),
          true);
      this.table = table;
      this.wrapper = new InternalRecordWrapper(requiredSchema().asStruct());
    }

    private static Types.NestedField newestField(Table table, int id) {
      return new TreeMap<>(table.schemas())
          .reversed().values().stream()
              .map(schema -> schema.findField(id))
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();
    }

    @Override
    protected StructLike asStructLike(Record record) {
      return wrapper.wrap(record);
    }

    @Override
    protected InputFile getInputFile(String location) {
      return table.io().newInputFile(location);
    }
  }
}
