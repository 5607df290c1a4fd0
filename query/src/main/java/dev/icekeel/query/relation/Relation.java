package dev.icekeel.query.relation;

import java.sql.SQLException;
import java.util.List;
import org.apache.iceberg.types.Types;

/** Something that a query can read from: a table's rows, a metadata table, a difference. */
public interface Relation {
  /** The columns of {@code *}. Field ids must be unique at every depth. */
  Types.StructType columns();

  /** Columns that are there only for a query that names them. */
  default List<Types.NestedField> hiddenColumns() {
    return List.of();
  }

  /**
   * Prepares the rows and returns a SELECT that gives them. Its columns are matched by position to
   * {@link ScanRequest#columns()} and cast to their types; those not needed may be NULL.
   */
  String select(ScanRequest request, StatementContext context) throws SQLException;
}
