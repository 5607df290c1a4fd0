package dev.icekeel.sample.lake;

import static dev.icekeel.sample.Row.where;
import static dev.icekeel.sample.lake.Engines.byFlink;
import static dev.icekeel.sample.lake.Engines.bySpark;
import static dev.icekeel.sample.lake.Engines.byTrino;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;

/** {@code shop.orders}: five months and twenty snapshots in the life of a busy table. */
final class Orders {
  private final TestTable table;
  private final OrderRows rows = new OrderRows("2026-01-01T00:00:07Z", 100_001);

  private Orders(TestTable table) {
    this.table = table;
  }

  static void write(Lake lake) {
    Orders orders =
        new Orders(
            lake.table("shop.orders", "One row for each order or refund.")
                .schema(
                    "id long not null, placed timestamptz not null, customer_id int, status string, total double,"
                        + " ship struct<city string, postcode string>, note string, coupon string")
                .partitionBy("month(placed)")
                .sortBy("placed")
                .identifiedBy("id")
                .property("write.delete.mode", "merge-on-read")
                .createdAt("2026-01-12T05:58:12Z")
                .create()
                .rowsPerGroup(500));
    orders.firstQuarter();
    orders.secondQuarter();
    lake.register(orders.table);
  }

  private void firstQuarter() {
    load("2026-01-12T06:02:41Z").tag("first_load");
    load("2026-01-22T06:01:17Z");
    load("2026-02-04T06:03:05Z");
    byTrino(table, "2026-02-09T14:22:48Z")
        .deletePositions(placedIn(1).and(where("status", "cancelled")));
    table
        .at("2026-02-16T10:05:31Z")
        .alter(
            schema ->
                schema.addColumn("channel", Types.StringType.get(), "Where the order was placed"));
    load("2026-02-18T06:02:09Z");
    bySpark(table, "2026-02-25T11:47:26Z", "mark-sent")
        .updateCopyOnWrite(
            placedIn(2).and(where("status", "paid")), row -> row.with("status", "sent"));
    loadWithRefund("2026-03-08T06:04:52Z");
    table
        .at("2026-03-12T09:14:03Z")
        .alter(schema -> schema.renameColumn("status", "state").renameColumn("ship.city", "town"));
    load("2026-03-19T06:01:38Z");

    table.at("2026-03-23T13:08:44Z").onBranch("audit");
    bySpark(table, "2026-03-23T13:10:19Z", "quarter-audit")
        .updateMergeOnRead(
            placedIn(3).and(row -> row.get("total") == null), row -> row.with("total", 0.0));
    bySpark(table, "2026-03-26T15:36:57Z", "quarter-audit")
        .deletePositions(placedIn(3).and(where("state", "cancelled")));
    table.onBranch("main");

    bySpark(table, "2026-03-29T02:00:34Z", "weekly-compaction").compact(file -> month(file) < 3);
    load("2026-04-01T00:09:22Z").tag("q1_close");
  }

  private void secondQuarter() {
    table
        .at("2026-04-08T08:51:10Z")
        .alter(
            schema ->
                schema.updateColumn("customer_id", Types.LongType.get()).deleteColumn("coupon"));
    load("2026-04-16T06:02:55Z");
    Row[] erased =
        table.rows().stream()
            .filter(placedIn(4).and(row -> row.getLong("customer_id") % 40 == 17))
            .toArray(Row[]::new);
    byFlink(table, "2026-04-27T17:29:02Z", 5120).deleteEqualInPartition(List.of("id"), erased);
    load("2026-05-08T06:03:46Z");
    bySpark(table, "2026-05-12T09:41:07Z", "mark-paid")
        .updateMergeOnRead(
            placedIn(4).and(where("state", "new")), row -> row.with("state", "paid"));

    long beforeMistake = table.snapshotId();
    byTrino(table, "2026-05-20T16:12:33Z")
        .iceberg()
        .newDelete()
        .deleteFromRowFilter(Expressions.lessThan("placed", "2026-03-01T00:00:00+00:00"))
        .commit();
    table.at("2026-05-20T16:47:15Z").rollbackTo(beforeMistake);

    table
        .at("2026-05-26T10:30:49Z")
        .alter(schema -> schema.addColumn("ship", "country", Types.StringType.get()));
    load("2026-06-01T00:09:14Z");
    table
        .at("2026-06-01T08:20:27Z")
        .repartition(spec -> spec.removeField("placed_month").addField(Expressions.day("placed")));
    load("2026-06-03T00:08:58Z");
    loadWithRefund("2026-06-04T00:07:36Z").analyze();
  }

  private TestTable load(String time) {
    return bySpark(table, time, "load-orders")
        .append(rows.until(time, 12, table.iceberg().schema()));
  }

  private TestTable loadWithRefund(String time) {
    Schema schema = table.iceberg().schema();
    List<Row> loaded =
        new ArrayList<>(rows.until(Instant.parse(time).minusSeconds(3600).toString(), 12, schema));
    loaded.add(rows.refund(schema));
    return bySpark(table, time, "load-orders").append(loaded);
  }

  private static Predicate<Row> placedIn(int month) {
    return row ->
        row.get("placed") instanceof OffsetDateTime placed && placed.getMonthValue() == month;
  }

  private static int month(DataFile file) {
    return file.partition().get(0, Integer.class) % 12 + 1;
  }
}
