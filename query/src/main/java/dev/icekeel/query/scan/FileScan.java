package dev.icekeel.query.scan;

import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.TableState;
import dev.icekeel.table.scan.ScanTask;
import dev.icekeel.table.scan.SkippedFile;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.types.Types;

/**
 * The rows of chosen data files under a state's schema. A task's oldest equality delete stands also
 * for the newer ones that other tasks of its partition list.
 *
 * @param skipped further files, which are read only if they turn out to hold a match
 */
public record FileScan(
    TableState state, List<ScanTask> tasks, List<SkippedFile> skipped, Deletes deletes)
    implements Relation {
  public FileScan(TableState state, List<ScanTask> tasks, Deletes deletes) {
    this(state, tasks, List.of(), deletes);
  }

  public enum Deletes {
    APPLY,
    IGNORE,
    /** Deleted rows stay, and the hidden column {@code _deleted_by} names their delete file. */
    MARK
  }

  @Override
  public Types.StructType columns() {
    return state.schema().asStruct();
  }

  @Override
  public List<Types.NestedField> hiddenColumns() {
    return deletes == Deletes.MARK
        ? Arrays.stream(MetadataColumn.values()).map(column -> column.field(state)).toList()
        : MetadataColumn.ofLiveRows(state);
  }

  @Override
  public String select(ScanRequest request, StatementContext context) throws SQLException {
    List<ScanTask> chosen =
        deletes == Deletes.IGNORE
            ? tasks.stream().map(task -> new ScanTask(task.data(), List.of())).toList()
            : tasks;
    return new ScanSelect(state, request, deletes == Deletes.MARK, context)
        .of(chosen, skipped, skipped.size());
  }
}
