package dev.icekeel.sample.lake;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.lake.Engines.byFlink;
import static dev.icekeel.sample.lake.Engines.bySpark;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.expressions.Expressions;

/** Tables that machines write: many small commits, and partitions that nobody types. */
final class OperationsTables {
  private OperationsTables() {}

  static void write(Lake lake) {
    lake.register(readings(lake));
    lake.register(pageViews(lake));
  }

  private static TestTable readings(Lake lake) {
    TestTable table =
        lake.table(
                "ops.sensor_readings",
                "Small files, compacted twice; the oldest snapshots have expired.")
            .schema(
                "sensor string not null, taken timestamptz not null, celsius double, humidity float")
            .createdAt("2026-05-01T00:00:09Z")
            .create();
    Random random = new Random(3);
    for (int day = 1; day <= 9; day++) {
      Instant start = Instant.parse("2026-05-0" + day + "T00:00:00Z");
      List<Row> rows = new ArrayList<>();
      for (int hour = 0; hour < 24; hour++) {
        for (String sensor : List.of("freezer-1", "freezer-2", "loading-bay")) {
          double celsius =
              Math.round((sensor.startsWith("freezer") ? -180 : 90) + random.nextGaussian() * 15)
                  / 10.0;
          boolean faulty = day % 4 == 0 && hour < 3 && sensor.equals("freezer-2");
          rows.add(
              row(
                  sensor,
                  start.plusSeconds(hour * 3600L),
                  faulty ? Double.NaN : celsius,
                  sensor.startsWith("freezer") ? null : random.nextInt(35, 80)));
        }
      }
      byFlink(table, start.plusSeconds(83_104).toString(), day).append(rows);
      if (day % 4 == 0) {
        bySpark(table, start.plusSeconds(93_621).toString(), "compaction").compact();
      }
    }
    return table
        .at("2026-05-10T03:00:12Z")
        .expire(table.snapshotIds().stream().limit(4).mapToLong(id -> id).toArray());
  }

  private static TestTable pageViews(Lake lake) {
    TestTable table =
        lake.table(
                "ops.page_views", "Partitioned by day, and later also by a hash of the customer.")
            .schema(
                "viewed timestamptz not null, customer_id long, url string, millis int, query map<string, string>")
            .partitionBy("day(viewed)")
            .createdAt("2026-05-18T23:50:31Z")
            .create();
    Random random = new Random(5);
    for (int day = 18; day <= 22; day++) {
      if (day == 21) {
        table
            .at("2026-05-21T09:27:44Z")
            .repartition(spec -> spec.addField(Expressions.bucket("customer_id", 4)));
      }
      Instant start = Instant.parse("2026-05-" + day + "T00:00:00Z");
      List<Row> rows = new ArrayList<>();
      for (int second = random.nextInt(400); second < 86_400; second += 1 + random.nextInt(800)) {
        rows.add(
            row(
                start.plusSeconds(second),
                1 + random.nextInt(Customers.FIRST_LOAD),
                "https://shop.example.com/products/" + random.nextInt(1, 9),
                random.nextInt(20, 900),
                random.nextInt(4) == 0 ? Map.of("from", "newsletter") : Map.of()));
      }
      bySpark(table, start.plusSeconds(86_712).toString(), "load-page-views").append(rows);
    }
    return table;
  }
}
