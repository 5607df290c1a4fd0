package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.table.work.Progress;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;

/** Rows few enough to be held and sorted in a list. */
record RowsInMemory(List<ResultColumn> columns, List<GridRow> rows) implements GridRows {
  @Override
  public List<GridRow> read(long first, int count, Progress progress) {
    return rows.subList(
        Math.clamp(first, 0, rows.size()), Math.clamp(first + count, 0, rows.size()));
  }

  @Override
  public OptionalLong total() {
    return OptionalLong.of(rows.size());
  }

  @Override
  public GridRows sorted(SortKey key, Progress progress) {
    Comparator<Cell> values = CellOrder::compare;
    Comparator<Cell> order =
        Comparator.comparing(Cell::isNull)
            .thenComparing(key.descending() ? values.reversed() : values);
    return new RowsInMemory(
        columns,
        rows.stream()
            .sorted(Comparator.comparing(row -> row.row().get(key.column()), order))
            .toList());
  }
}
