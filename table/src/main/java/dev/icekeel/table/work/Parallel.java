package dev.icekeel.table.work;

import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Overlaps reads, and hands their results to one thread in order. */
public final class Parallel {
  private Parallel() {}

  /** No more than {@code width} results are under way or waiting at once. */
  public static <T, R> void each(
      Collection<T> items,
      int width,
      String step,
      Progress progress,
      Function<T, R> work,
      Consumer<R> results) {
    map(items.stream(), items.size(), width, step, progress, work).forEachOrdered(results);
  }

  /** For items that are made as they are needed. Work stops when the caller stops consuming. */
  public static <T, R> Stream<R> map(
      Stream<T> items, long total, int width, String step, Progress progress, Function<T, R> work) {
    var done = new AtomicLong();
    progress.checkCancelled();
    return items
        .gather(Gatherers.mapConcurrent(width, work))
        .map(
            result -> {
              progress.checkCancelled();
              progress.report(step, done.incrementAndGet(), total);
              return result;
            });
  }
}
