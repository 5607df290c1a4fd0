package dev.icekeel.bench;

import dev.icekeel.bench.Launch.Outcome;
import dev.icekeel.bench.baseline.IcebergTotals;
import dev.icekeel.sample.large.FormatTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;

/** ORC and Avro, many schemas, and large rows. */
final class FormatBenchmarks {
  private static final int ROWS = 8_000_000;
  private static final int LARGE_ROWS = 3000;
  private static final String TOTALS =
      "select count(*), sum(id), sum(kind), sum(length(code)), floor(sum(amount))::bigint from t";

  private FormatBenchmarks() {}

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    scan(FileFormat.ORC, tables, report);
    scan(FileFormat.AVRO, tables, report);
    schemaVersions(tables, report);
    largeRows(tables, report);
  }

  private static void scan(FileFormat format, BenchTables tables, Report report)
      throws IOException, InterruptedException {
    Path table = rows(tables, format, ROWS);
    String limit = "select id from t where id % 2 = 1 limit 10";
    List<Outcome> runs =
        Launch.medians(
            Launch.java(IcebergTotals.class, BenchTables.newestMetadataFile(table).toString()),
            sql(table, TOTALS),
            sql(table, limit),
            sql(rows(tables, format, 1000), limit));
    require(runs.get(1).lastLine(), runs.get(0).lastLine());
    for (Outcome limited : runs.subList(2, 4)) {
      require(
          limited.output().lines().filter(line -> line.matches("\\d*[13579]")).distinct().count(),
          10L);
    }
    report.ratio(
        format + ": totals of 8,000,000 rows, against `IcebergGenerics`",
        runs.get(1).seconds(),
        runs.get(0).seconds(),
        1);
    report.ratio(
        format + ": a filter with `LIMIT 10` on them, against 1,000 rows",
        runs.get(2).seconds(),
        runs.get(3).seconds(),
        1.5);
  }

  private static Path rows(BenchTables tables, FileFormat format, int rows) throws IOException {
    return tables.table(
        format.addExtension("rows-" + rows),
        (folder, location) -> FormatTables.rows(folder, location, format, rows));
  }

  private static void schemaVersions(BenchTables tables, Report report)
      throws IOException, InterruptedException {
    List<Outcome> runs = Launch.medians(allVersions(tables, 2000), allVersions(tables, 200));
    requireIds(runs.get(0).output().lines(), 2000 * FormatTables.ROWS_IN_A_VERSION);
    requireIds(runs.get(1).output().lines(), 200 * FormatTables.ROWS_IN_A_VERSION);
    report.ratio(
        "`select *` over 2,000 schema versions, against 200",
        runs.get(0).seconds(),
        runs.get(1).seconds(),
        10);
  }

  private static Launch allVersions(BenchTables tables, int versions) throws IOException {
    return sql(
        tables.table(
            "schemas-" + versions,
            (folder, location) -> FormatTables.schemaVersions(folder, location, versions)),
        "from t");
  }

  private static void largeRows(BenchTables tables, Report report)
      throws IOException, InterruptedException {
    Path table =
        tables.table(
            "large-rows",
            (folder, location) -> FormatTables.largeRows(folder, location, LARGE_ROWS));
    Path file = Path.of("bench/target/large-rows.csv");
    Launch export =
        Launch.icekeel(
            "sql", table.toString(), "from t", "--output", file.toString(), "--overwrite");
    List<Outcome> runs = Launch.medians(export.withHeap("4g"), export.withHeap("512m"));
    try (Stream<String> lines = Files.lines(file)) {
      requireIds(
          lines.filter(
              line -> line.startsWith("id,") || line.length() > FormatTables.LARGE_ROW_BYTES),
          LARGE_ROWS);
    }
    Files.delete(file);
    report.ratio(
        "3,000 rows of 200 KB to CSV in a 512 MB heap, against 4 GB",
        runs.get(1).seconds(),
        runs.get(0).seconds(),
        1.5);
  }

  private static Launch sql(Path table, String query) {
    return Launch.icekeel("sql", table.toString(), "--format", "csv", query);
  }

  /** Takes CSV with a header, whose first column should hold each id from 0 once. */
  private static void requireIds(Stream<String> lines, int rows) {
    List<Integer> ids =
        lines
            .skip(1)
            .map(line -> Integer.valueOf(line.substring(0, line.indexOf(','))))
            .sorted()
            .toList();
    require(ids, IntStream.range(0, rows).boxed().toList());
  }

  private static <T> void require(T answer, T expected) {
    if (!answer.equals(expected)) {
      throw new IllegalStateException("Icekeel says " + answer + ", not " + expected);
    }
  }
}
