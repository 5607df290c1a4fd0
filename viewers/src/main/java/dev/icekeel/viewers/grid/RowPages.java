package dev.icekeel.viewers.grid;

import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;

/** The pages of rows that were last looked at. Used on the window's thread only. */
final class RowPages {
  private static final int CELLS_IN_A_PAGE = 40_000;
  private static final int PAGES_HELD = 12;

  private final GridRows rows;
  private final TaskSlot loading;
  private final Consumer<List<GridRow>> onPage;
  private final Consumer<Throwable> onFailure;
  private final int pageSize;
  private final SequencedMap<Long, List<GridRow>> pages = new LinkedHashMap<>(16, 0.75f, true);
  private long reached;
  private boolean ended;
  private boolean failed;

  RowPages(
      GridRows rows, Tasks tasks, Consumer<List<GridRow>> onPage, Consumer<Throwable> onFailure) {
    this.rows = rows;
    this.loading = tasks.slot();
    this.onPage = onPage;
    this.onFailure = onFailure;
    this.pageSize = Math.clamp(CELLS_IN_A_PAGE / Math.max(1, rows.columns().size()), 40, 500);
  }

  GridRows rows() {
    return rows;
  }

  /** The total, or as many rows as have been reached while it is unknown. */
  long size() {
    return rows.total().orElse(reached);
  }

  boolean isComplete() {
    return ended || rows.total().isPresent();
  }

  Optional<GridRow> row(long index) {
    List<GridRow> page = pages.get(index / pageSize);
    int offset = (int) (index % pageSize);
    return page == null || offset >= page.size() ? Optional.empty() : Optional.of(page.get(offset));
  }

  /**
   * Loads the first page that is missing from a range, or else the one after it. Only one loads at
   * a time, so dragging the scroll bar skips the pages that it passes.
   */
  void want(long first, long last) {
    if (loading.isRunning() || failed) {
      return;
    }
    long end = Math.min(last + pageSize / 2, isComplete() ? size() - 1 : reached);
    for (long page = first / pageSize; end >= 0 && page <= end / pageSize; page++) {
      if (pages.get(page) == null) {
        load(page);
        return;
      }
    }
  }

  void retry() {
    failed = false;
  }

  void close() {
    loading.drop();
    failed = true;
  }

  private void load(long page) {
    long first = page * pageSize;
    loading.start(
        "Reading rows",
        task -> rows.read(first, pageSize, task),
        read -> {
          pages.put(page, read);
          if (pages.size() > PAGES_HELD) {
            pages.pollFirstEntry();
          }
          reached = Math.max(reached, first + read.size());
          ended |= read.size() < pageSize;
          onPage.accept(read);
        },
        failure -> {
          failed = true;
          onFailure.accept(failure);
        });
  }
}
