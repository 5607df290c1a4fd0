package dev.icekeel.viewers.query;

import dev.icekeel.query.FetchedRows;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.StoredRows;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.grid.GridRow;
import dev.icekeel.viewers.grid.GridRows;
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
  private final FetchedRows fetched;

  public StreamedRows(QueryResult result, Function<Row, GridRow> marking) {
    this.result = result;
    this.marking = marking;
    this.fetched = result.fetched();
  }

  @Override
  public List<ResultColumn> columns() {
    return result.columns();
  }

  @Override
  public List<GridRow> read(long first, int count, Progress progress) {
    return fetched.rows(first, count, progress).stream().map(marking).toList();
  }

  @Override
  public OptionalLong total() {
    return fetched.total();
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
