package dev.icekeel.bench;

import dev.icekeel.bench.Launch.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** How time grows with the number of files, and whether five million fit a 2 GB heap. */
final class GrowthBenchmarks {
  private GrowthBenchmarks() {}

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    Map<String, Function<Path, Launch>> works = new LinkedHashMap<>();
    works.put("totals over `\"t$files\"`", WideBenchmarks::filesQuery);
    works.put("`check --depth metadata`", WideBenchmarks::check);
    for (var work : works.entrySet()) {
      Outcome tenth = work.getValue().apply(tables.wide(100, 1000, 12)).run();
      Outcome million = work.getValue().apply(tables.wide()).run();
      report.ratio(
          "1,000,000 files against 100,000: " + work.getKey(),
          million.seconds(),
          tenth.seconds(),
          10);
      Outcome five = work.getValue().apply(tables.wide(500, 10_000, 12)).withHeap("2g").run();
      report.ratio(
          "5,000,000 files in a 2 GB heap, against 1,000,000: " + work.getKey(),
          five.seconds(),
          million.seconds(),
          Double.NaN);
    }
  }
}
