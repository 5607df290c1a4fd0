package dev.icekeel.bench;

import dev.icekeel.bench.Launch.Outcome;
import dev.icekeel.bench.baseline.BareDuckDb;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.sample.large.TripsTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Queries over 81 million rows. */
final class TripsBenchmarks {
  private static final String BY_MONTH =
      "select count(*), date_trunc('month', pickup) as month, avg(fare), avg(distance) from ";

  private TripsBenchmarks() {}

  static void run(BenchTables tables, Report report) throws IOException, InterruptedException {
    Path trips = tables.trips();
    String grouped = " group by month order by month";
    List<Outcome> runs =
        Launch.medians(
            Launch.java(
                BareDuckDb.class,
                BY_MONTH
                    + "read_parquet("
                    + Sql.text(trips + "/data/trips-*.parquet")
                    + ")"
                    + grouped),
            sql(trips, "plain", BY_MONTH + "t" + grouped),
            sql(trips, "vectors", BY_MONTH + "t" + grouped),
            sql(trips, "equality", BY_MONTH + "t" + grouped));
    double bare = runs.get(0).seconds();
    requireRows(runs.get(1), TripsTable.ROWS);
    requireRows(runs.get(2), TripsTable.ROWS - TripsTable.ROWS / 4 / 100 * 4);
    requireRows(runs.get(3), TripsTable.ROWS - 100_000);
    report.ratio(
        "trips: count and two averages by month, against bare DuckDB",
        runs.get(1).seconds(),
        bare,
        1.15);
    report.ratio("trips: the same with deletion vectors", runs.get(2).seconds(), bare, 1.2);
    report.ratio("trips: the same with 100,000 equality deletes", runs.get(3).seconds(), bare, 2);

    runs =
        Launch.medians(
            sql(trips, "vectors", "select 1"),
            sql(trips, "vectors", "select count(*) from t"),
            sql(trips, "vectors", "select * from t limit 200"));
    report.ratio(
        "trips: `count(*)` with deletion vectors, against `select 1`",
        runs.get(1).seconds(),
        runs.get(0).seconds(),
        1.3);
    report.ratio(
        "trips: the first 200 rows of `select *`, against `select 1`",
        runs.get(2).seconds(),
        runs.get(0).seconds(),
        1.3);
  }

  private static Launch sql(Path table, String ref, String sql) {
    return Launch.icekeel("sql", table.toString(), "--at", ref, "--format", "csv", sql);
  }

  private static void requireRows(Outcome run, long expected) {
    long rows =
        run.output()
            .lines()
            .skip(1)
            .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf(','))))
            .sum();
    if (rows != expected) {
      throw new IllegalStateException("Counted " + rows + " rows, not " + expected);
    }
  }
}
