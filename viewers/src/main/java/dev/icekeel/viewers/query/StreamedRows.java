package dev.icekeel.viewers.query;

import dev.icekeel.query.QueryResult;
import dev.icekeel.query.StoredRows;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.grid.GridRow;
import dev.icekeel.viewers.grid.GridRows;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * A result for a grid, computed only as far as it is scrolled. It never mixes rows from two runs of
 * the query, whose orders may differ.
 */
public final class StreamedRows implements GridRows {
  private final QueryResult result;
  private final Function<Row, GridRow> marking;
  private final List<GridRow> fetched = new ArrayList<>();
  private volatile OptionalLong total = OptionalLong.empty();

  public StreamedRows(QueryResult result, Function<Row, GridRow> marking) {
    this.result = result;
    this.marking = marking;
  }

  @Override
  public List<ResultColumn> columns() {
    return result.columns();
  }

  @Override
  public synchronized List<GridRow> read(long first, int count, Progress progress) {
    int missing = Math.toIntExact(first + count - fetched.size());
    if (missing > 0 && total.isEmpty()) {
      List<Row> next = result.next(missing, progress);
      next.stream().map(marking).forEach(fetched::add);
      if (next.size() < missing) {
        total = OptionalLong.of(fetched.size());
      }
    }
    return List.copyOf(
        fetched.subList(
            Math.clamp(first, 0, fetched.size()), Math.clamp(first + count, 0, fetched.size())));
  }

  @Override
  public OptionalLong total() {
    return total;
  }

  @Override
  public GridRows sorted(SortKey key, Progress progress) {
    return new Stored(this, result.store(List.of(key), progress));
  }

  /** Every row, counted and outside the heap, to be read in any order. */
  GridRows stored(Progress progress) {
    return new Stored(this, result.store(List.of(), progress));
  }

  private record Stored(StreamedRows origin, StoredRows rows) implements GridRows {
    @Override
    public List<ResultColumn> columns() {
      return origin.columns();
    }

    @Override
    public List<GridRow> read(long first, int count, Progress progress) {
      return rows.rows(first, count, progress).stream().map(origin.marking).toList();
    }

    @Override
    public OptionalLong total() {
      return OptionalLong.of(rows.size());
    }

    @Override
    public GridRows sorted(SortKey key, Progress progress) {
      return origin.sorted(key, progress);
    }

    @Override
    public void release() {
      rows.close();
    }
  }
}
