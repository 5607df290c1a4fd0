package dev.icekeel.query.scan;

import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.ScanPlan;
import dev.icekeel.table.scan.ScanTask;
import java.sql.SQLException;
import java.util.List;
import org.apache.iceberg.types.Types;

/** A table's rows at one point in its history. */
public record TableScan(TableState state) implements Relation {
  /** Under a limit, planning first stops at so many files, since a million take seconds. */
  private static final int FILES_FOR_A_LIMIT = 1000;

  @Override
  public Types.StructType columns() {
    state.requireReadable();
    return state.schema().asStruct();
  }

  @Override
  public List<Types.NestedField> hiddenColumns() {
    return MetadataColumn.ofLiveRows(state);
  }

  @Override
  public String select(ScanRequest request, StatementContext context) throws SQLException {
    int enough = request.limit().isPresent() ? FILES_FOR_A_LIMIT : Integer.MAX_VALUE;
    ScanPlan first = DeleteBounds.plan(enough, state, request.filter(), context);
    var select = new ScanSelect(state, request, false, context);
    if (first.tasks().size() < enough) {
      return read(first, select, context);
    }
    if (claimedRows(first) >= request.limit().orElseThrow()) {
      String sql = read(first, select, context);
      if (select.meetsLimit()) {
        return sql;
      }
    }
    return read(
        DeleteBounds.plan(Integer.MAX_VALUE, state, request.filter(), context),
        new ScanSelect(state, request, false, context),
        context);
  }

  private static String read(ScanPlan plan, ScanSelect select, StatementContext context)
      throws SQLException {
    plan.notices().forEach(context::notice);
    plan.damage().forEach(context::leaveOut);
    return select.of(plan.tasks(), plan.secondLook(), plan.skippedFiles());
  }

  /** The rows that no delete can remove, on the manifests' word. */
  private static long claimedRows(ScanPlan plan) {
    long rows = 0;
    for (ScanTask task : plan.tasks()) {
      long left = task.data().file().recordCount();
      for (ManifestEntry delete : task.deletes()) {
        left =
            delete.file().content() == FileContent.EQUALITY_DELETES
                ? 0
                : left - delete.file().recordCount();
      }
      rows += Math.max(0, left);
    }
    return rows;
  }
}
