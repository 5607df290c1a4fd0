package dev.icekeel.diagnose.diff;

import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.types.Types;

/**
 * Changed rows that are counted as they are prepared, so that showing both the rows and their
 * totals takes one comparison.
 */
public final class CountedChanges implements Relation {
  private final RowChanges changes;
  private final Workload limit;
  private final Map<String, Long> counts = new HashMap<>();

  /** Beyond the limit, a query is refused as a {@link LongComparison} before it reads any row. */
  public CountedChanges(RowChanges changes, Workload limit) {
    this.changes = changes;
    this.limit = limit;
  }

  @Override
  public Types.StructType columns() {
    return changes.columns();
  }

  @Override
  public List<Types.NestedField> hiddenColumns() {
    return changes.hiddenColumns();
  }

  @Override
  public String select(ScanRequest request, StatementContext context) throws SQLException {
    DifferingFiles files = changes.files(context);
    if (files.workload().exceeds(limit)) {
      throw new LongComparison(files.workload());
    }
    String rows = changes.select(files, ScanRequest.everything(request.columns()), context);
    context.forEach(
        "SELECT change, count(*) FROM (" + rows + ") changed(change) GROUP BY change",
        row -> counts.put(row.getString(1), row.getLong(2)));
    return rows;
  }

  /** The rows for each value of {@code _change}, once a query has been prepared. */
  public Map<String, Long> counts() {
    return Map.copyOf(counts);
  }
}
