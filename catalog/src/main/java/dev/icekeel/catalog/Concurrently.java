package dev.icekeel.catalog;

import dev.icekeel.table.work.Parallel;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Overlaps many small requests to a store or a catalog. */
public final class Concurrently {
  private static final int REQUESTS = 16;

  private Concurrently() {}

  public static <T, R> List<R> map(
      List<T> items, Function<T, R> request, String step, Progress progress) {
    List<R> results = new ArrayList<>();
    Parallel.each(items, REQUESTS, step, progress, request, results::add);
    return results;
  }
}
