package dev.icekeel.table.work;

import java.util.Collection;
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
    each(items.stream(), items.size(), width, step, progress, work, results);
  }

  /** For items that are made as they are needed. */
  public static <T, R> void each(
      Stream<T> items,
      long total,
      int width,
      String step,
      Progress progress,
      Function<T, R> work,
      Consumer<R> results) {
    long[] done = {0};
    progress.checkCancelled();
    items
        .gather(Gatherers.mapConcurrent(width, work))
        .forEachOrdered(
            result -> {
              progress.checkCancelled();
              results.accept(result);
              progress.report(step, ++done[0], total);
            });
  }
}
