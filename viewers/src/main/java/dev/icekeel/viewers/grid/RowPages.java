package dev.icekeel.viewers.grid;

import dev.icekeel.table.work.MemoryBudget;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The pages of rows nearest to those in sight, as many as fit a number of bytes. Used on the
 * window's thread only.
 */
final class RowPages {
  private static final int CELLS_IN_A_PAGE = 40_000;
  private static final long BYTES_HELD = 8L * MemoryBudget.BATCH_BYTES;

  /** A page of large rows has fewer of them. */
  private record Page(long first, List<GridRow> rows, long bytes, boolean isLast) {
    long end() {
      return first + rows.size();
    }
  }

  private final GridRows rows;
  private final TaskSlot loading;
  private final Consumer<List<GridRow>> onPage;
  private final Consumer<Throwable> onFailure;
  private final int pageSize;
  private final NavigableMap<Long, Page> pages = new TreeMap<>();
  private long firstWanted;
  private long lastWanted;

  /** How many rows a page has been holding. */
  private int usualRows;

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
    this.usualRows = pageSize;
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
    return pageOf(index).map(page -> page.rows().get((int) (index - page.first())));
  }

  private Optional<Page> pageOf(long index) {
    return Optional.ofNullable(pages.floorEntry(index))
        .map(Map.Entry::getValue)
        .filter(page -> index < page.end());
  }

  /**
   * Loads the first page that is missing from a range, or else the one after it. Only one loads at
   * a time, so dragging the scroll bar skips the pages that it passes.
   */
  void want(long first, long last) {
    int ahead = pageOf(last).map(page -> page.rows().size() / 2 + 1).orElse(0);
    firstWanted = first;
    lastWanted = Math.min(last + ahead, isComplete() ? size() - 1 : reached);
    if (loading.isRunning() || failed) {
      return;
    }
    long index = first;
    for (Optional<Page> page = pageOf(index); page.isPresent(); page = pageOf(index)) {
      index = page.get().end();
    }
    if (index <= lastWanted) {
      load(index);
    }
  }

  void retry() {
    failed = false;
  }

  void close() {
    loading.drop();
    failed = true;
  }

  /**
   * Loads a page that starts a little before a row, to serve scrolling up too, and overlaps no
   * other.
   */
  private void load(long index) {
    long before =
        Optional.ofNullable(pages.floorEntry(index))
            .map(entry -> entry.getValue().end())
            .orElse(0L);
    long first = Math.max(before, index - index % usualRows);
    long after = Objects.requireNonNullElse(pages.higherKey(index), Long.MAX_VALUE);
    int count = (int) Math.min(pageSize, after - first);
    loading.start(
        "Reading rows",
        task -> read(first, count, task),
        page -> {
          keep(page);
          onPage.accept(page.rows());
        },
        failure -> {
          failed = true;
          onFailure.accept(failure);
        });
  }

  /** Runs in the background. */
  private Page read(long first, int count, Progress progress) {
    List<GridRow> page = new ArrayList<>();
    long bytes = 0;
    while (page.size() < count && bytes < MemoryBudget.BATCH_BYTES) {
      List<GridRow> more = rows.read(first + page.size(), count - page.size(), progress);
      if (more.isEmpty()) {
        return new Page(first, page, bytes, true);
      }
      page.addAll(more);
      bytes += more.stream().mapToLong(row -> row.row().bytes()).sum();
    }
    return new Page(first, page, bytes, false);
  }

  private void keep(Page page) {
    ended |= page.isLast();
    if (page.rows().isEmpty()) {
      return;
    }
    pages.put(page.first(), page);
    reached = Math.max(reached, page.end());
    usualRows = page.bytes() < MemoryBudget.BATCH_BYTES ? pageSize : page.rows().size();
    while (pages.values().stream().mapToLong(Page::bytes).sum() > BYTES_HELD) {
      long above = firstWanted - pages.firstEntry().getValue().end() + 1;
      long below = pages.lastKey() - lastWanted;
      Page farthest = (above > below ? pages.firstEntry() : pages.lastEntry()).getValue();
      if (Math.max(above, below) <= 0 || farthest.first() == page.first()) {
        return;
      }
      pages.remove(farthest.first());
    }
  }
}
