package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.sql.Sql;
import java.util.List;

/** A cell of a grid, with the row that it lies in. Positions count from 0. */
public record GridCell(List<ResultColumn> columns, GridRow row, long rowIndex, int columnIndex) {
  public ResultColumn column() {
    return columns.get(columnIndex);
  }

  public Cell value() {
    return row.row().get(columnIndex);
  }

  /** A SQL condition that holds for the rows with this value in this column. */
  public String predicate() {
    String name =
        Sql.identifier(
            Sql.distinct(columns.stream().map(ResultColumn::name).toList(), Sql::fold)
                .get(columnIndex));
    if (value().isNull()) {
      return name + " IS NULL";
    }
    // A nested value may hold a NULL, which is not equal to itself.
    String equals = value() instanceof Cell.Scalar ? " = " : " IS NOT DISTINCT FROM ";
    return name + equals + value().sql(column().type());
  }
}
