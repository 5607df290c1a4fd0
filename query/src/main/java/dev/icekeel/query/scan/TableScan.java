package dev.icekeel.query.scan;

import dev.icekeel.query.relation.Demand;
import dev.icekeel.query.relation.FileCounts;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.Workspace;
import dev.icekeel.table.TableState;
import dev.icekeel.table.scan.ScanPlan;
import java.sql.SQLException;
import java.util.List;
import org.apache.iceberg.types.Types;

/** A table's rows at one point in its history. */
public record TableScan(TableState state) implements Relation {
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
  public String select(Demand demand, Workspace workspace) throws SQLException {
    ScanPlan plan = ScanPlan.of(state, demand.filter(), workspace.progress());
    plan.notices().forEach(workspace::notice);
    plan.damage().forEach(workspace::leaveOut);
    String sql =
        new FileScan(state, plan.tasks(), FileScan.Deletes.APPLY).select(demand, workspace);
    workspace.count(new FileCounts(workspace.takeCounts().read(), plan.skippedFiles()));
    return sql;
  }
}
