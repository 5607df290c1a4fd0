package dev.icekeel.bench;

import dev.icekeel.bench.Launch.Outcome;
import dev.icekeel.bench.baseline.IcebergReading;
import dev.icekeel.catalog.temporary.TemporaryPath;
import dev.icekeel.sample.FolderServer;
import dev.icekeel.sample.TestTable;
import dev.icekeel.sample.large.LinkedTables;
import dev.icekeel.sample.large.WideTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Queries over many commits and many files, and a remote table that is opened again. */
final class ScaleBenchmarks {
  private static final long SUM_PER_FILE =
      LinkedTables.ROWS_PER_FILE * (LinkedTables.ROWS_PER_FILE - 1) / 2;

  private ScaleBenchmarks() {}

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    upserts(tables, report);
    secondOpening(report);
    manyFiles(tables, report);
  }

  private static void upserts(BenchTables tables, Report report)
      throws IOException, InterruptedException {
    Path table = tables.upserts(10_000);
    List<Outcome> runs = Launch.medians(totals(tables.upserts(2000)), totals(table));
    runs.forEach(run -> requireTotals(run, LinkedTables.KEY_SETS));
    double seconds = runs.get(1).seconds();
    report.ratio(
        "upserts: a sum over 10,000 commits, against 2,000", seconds, runs.get(0).seconds(), 5);

    Outcome iceberg =
        Launch.java(IcebergReading.class, BenchTables.newestMetadataFile(table).toString()).run();
    boolean wasStopped = iceberg.lastLine().equals(IcebergReading.STOPPED);
    if (!wasStopped) {
      requireTotals(iceberg, LinkedTables.KEY_SETS);
    }
    report.ratio(
        "upserts: the same, against `IcebergGenerics`"
            + (wasStopped ? ", which was stopped unfinished" : ""),
        seconds,
        iceberg.seconds(),
        0.5);
  }

  /** The heap is capped, so an answer shows that it was enough. */
  private static void manyFiles(BenchTables tables, Report report)
      throws IOException, InterruptedException {
    Outcome tenth = totals(tables.linkedFiles(100_000)).withHeap("300m").run();
    Outcome million = totals(tables.linkedFiles(1_000_000)).withHeap("300m").run();
    requireTotals(tenth, 100_000);
    requireTotals(million, 1_000_000);
    report.ratio(
        "a sum over 1,000,000 data files in a 300 MB heap, against 100,000",
        million.seconds(),
        tenth.seconds(),
        Double.NaN);
    report.row(
        "the same, resident memory with DuckDB's",
        million.peakMegabytes() + " MB",
        tenth.peakMegabytes() + " MB",
        "",
        "");
  }

  private static void secondOpening(Report report) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("icekeel-bench");
    try (var server = new FolderServer(folder.resolve("table"), Duration.ofMillis(30))) {
      TestTable table =
          new WideTable(100, 100, 12).write(folder.resolve("table"), server.address());
      String address = server.address() + "/metadata/" + table.metadataFile().getFileName();
      var query =
          new Launch(
              Launch.icekeel("sql", address, "--format", "csv", "select count(*) from \"t$files\"")
                  .command(),
              Map.of("ICEKEEL_CACHE_DIR", folder.resolve("cache").toString()));
      Outcome first = query.run();
      server.takeDownloads();
      Outcome second = query.run();
      require(first, "10000");
      require(second, "10000");
      report.ratio(
          "100 remote manifests behind a 30 ms delay: a second process, against the first",
          second.seconds(),
          first.seconds(),
          Double.NaN);
      report.figure(
          "the same, manifests and lists that are downloaded again",
          (double) server.takeDownloads().stream().filter(name -> name.endsWith(".avro")).count(),
          "files",
          0);
    } finally {
      TemporaryPath.delete(folder);
    }
  }

  private static Launch totals(Path table) {
    return Launch.icekeel(
        "sql", table.toString(), "--format", "csv", "select count(*), sum(v) from t");
  }

  private static void requireTotals(Outcome run, long liveFiles) {
    require(run, liveFiles * LinkedTables.ROWS_PER_FILE + "," + liveFiles * SUM_PER_FILE);
  }

  private static void require(Outcome run, String answer) {
    if (!run.lastLine().equals(answer)) {
      throw new IllegalStateException("The answer was " + run.lastLine() + ", not " + answer);
    }
  }
}
