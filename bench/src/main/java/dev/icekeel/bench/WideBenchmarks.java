package dev.icekeel.bench;

import dev.icekeel.bench.Launch.Outcome;
import dev.icekeel.bench.baseline.IcebergPlanning;
import dev.icekeel.bench.baseline.OneLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The command line on a million files, and on a small table. */
final class WideBenchmarks {
  private WideBenchmarks() {}

  static Launch filesQuery(Path table) {
    return Launch.icekeel(
        "sql",
        table.toString(),
        "--format",
        "csv",
        "select count(*), sum(record_count), max(readable_metrics.c2.upper_bound) from \"t$files\"");
  }

  static Launch check(Path table) {
    return Launch.icekeel("check", table.toString(), "--depth", "metadata");
  }

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    Path wide = tables.wide();
    List<Outcome> runs =
        Launch.medians(
            Launch.java(IcebergPlanning.class, BenchTables.newestMetadataFile(wide).toString()),
            filesQuery(wide),
            check(wide));
    Outcome baseline = runs.get(0);
    Outcome query = runs.get(1);
    if (!query.lastLine().equals(baseline.lastLine())) {
      throw new IllegalStateException(
          "Icekeel says " + query.lastLine() + ", Iceberg Java " + baseline.lastLine());
    }
    report.ratio(
        "wide: totals over `\"t$files\"`, against `planFiles`",
        query.seconds(),
        baseline.seconds(),
        1 / 4.0);
    report.figure("wide: the same, resident memory", (double) query.peakMegabytes(), "MB", 1024);
    report.ratio(
        "wide: `check --depth metadata`, against `planFiles`",
        runs.get(2).seconds(),
        baseline.seconds(),
        1);

    runs =
        Launch.medians(
            Launch.java(OneLine.class), Launch.icekeel("show", tables.wide(3, 2, 12).toString()));
    report.ratio(
        "`show` on a small table, against a JVM that prints a line",
        runs.get(1).seconds(),
        runs.get(0).seconds(),
        Double.NaN);
  }
}
