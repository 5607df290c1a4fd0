package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.OptionalLong;

/** Where a grid gets its rows. Methods that take a {@link Progress} run in the background. */
public interface GridRows {
  static GridRows of(List<ResultColumn> columns, List<GridRow> rows) {
    return new RowsInMemory(columns, rows);
  }

  List<ResultColumn> columns();

  /**
   * The rows from a position counted from 0: fewer than were asked for if they are large, and none
   * at the end.
   */
  List<GridRow> read(long first, int count, Progress progress);

  /** How many rows there are, if that is known by now. Never waits. */
  default OptionalLong total() {
    return OptionalLong.empty();
  }

  /** All of the rows in another order. The grid releases them when it is done with them. */
  default GridRows sorted(SortKey key, Progress progress) {
    throw new Refusal("These rows cannot be sorted here. Use ORDER BY in the Query view.");
  }

  /** Frees what {@link #sorted} made. */
  default void release() {}
}
