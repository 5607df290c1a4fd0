package dev.icekeel.sample.lake;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static dev.icekeel.sample.lake.Engines.byFlink;
import static dev.icekeel.sample.lake.Engines.bySpark;
import static dev.icekeel.sample.lake.Engines.byTrino;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.FileFormat;

/** The shop's smaller tables, most of them short enough to read whole. */
final class ShopTables {
  private ShopTables() {}

  static void write(Lake lake) {
    lake.register(products(lake));
    lake.register(returns(lake));
    lake.register(stock(lake));
    lake.register(archive(lake));
    lake.register(
        lake.table("shop.wishlists", "Created, and never written to.")
            .schema("customer_id long not null, skus list<string>")
            .createdAt("2026-05-29T15:03:20Z")
            .create());
  }

  private static TestTable products(Lake lake) {
    TestTable table =
        lake.table("shop.products", "Five products, then three more.")
            .schema("id int not null, name string, category string, price decimal(9,2)")
            .createdAt("2026-01-05T09:12:40Z")
            .create();
    byTrino(table, "2026-01-05T09:15:02Z")
        .append(
            row(1, "Ice axe", "climbing", "89.90"),
            row(2, "Crampons", "climbing", "134.50"),
            row(3, "Wool hat", "clothing", "24.00"),
            row(4, "Down jacket", "clothing", "279.00"),
            row(5, "Vacuum flask", "camping", "31.95"));
    return byTrino(table, "2026-03-02T10:41:37Z")
        .append(
            row(6, "Four-season expedition tent", "camping", "900.00"),
            row(7, "Snow shovel", "camping", "49.00"),
            row(8, "Mittens", "clothing", "38.50"));
  }

  private static TestTable returns(Lake lake) {
    TestTable table =
        lake.table("shop.returns", "Ten rows, four of them deleted, each in another way.")
            .schema("id int not null, order_id long, reason string, refund decimal(9,2)")
            .createdAt("2026-04-06T08:00:11Z")
            .create();
    bySpark(table, "2026-04-06T08:02:30Z", "load-returns")
        .append(
            row(1, 100_212, "too small", "24.00"),
            row(2, 100_457, "damaged", "89.90"),
            row(3, 101_093, "late", "31.95"),
            row(4, 102_730, "too large", "279.00"),
            row(5, 103_318, "damaged", "134.50"));
    bySpark(table, "2026-04-13T08:01:54Z", "load-returns")
        .append(
            row(6, 105_004, "wrong colour", "38.50"),
            row(7, 106_671, "late", "49.00"),
            row(8, 107_145, "leaks", "900.00"),
            row(9, 108_862, "too small", "38.50"),
            row(10, 109_529, null, "24.00"));
    bySpark(table, "2026-04-20T11:26:08Z", "withdraw-return")
        .deleteCopyOnWrite(where("id", 2))
        .tag("copy_on_write");
    byTrino(table, "2026-04-27T14:09:45Z").deletePositions(where("id", 4)).tag("position_delete");
    byFlink(table, "2026-05-04T09:33:21Z", 88)
        .deleteEqual(List.of("id"), row(7))
        .tag("equality_delete");
    table.at("2026-05-11T07:45:00Z").upgradeTo(3);
    return bySpark(table, "2026-05-11T10:18:39Z", "withdraw-return")
        .deletePositions(where("id", 9))
        .tag("deletion_vector");
  }

  private static TestTable stock(Lake lake) {
    TestTable table =
        lake.table("shop.stock", "Stock levels, kept current by a stream of upserts.")
            .schema(
                "depot string not null, product_id int not null, on_hand int, counted timestamptz")
            .identifiedBy("depot", "product_id")
            .partitionBy("depot")
            .property("write.upsert.enabled", "true")
            .createdAt("2026-06-01T07:55:26Z")
            .create();
    Random random = new Random(8);
    for (int checkpoint = 0; checkpoint < 4; checkpoint++) {
      String time = "2026-06-0" + (1 + checkpoint) + "T08:00:04Z";
      List<Row> counts = new ArrayList<>();
      for (String depot : List.of("Basel", "Gdańsk")) {
        for (int product = 1; product <= 8; product++) {
          if (checkpoint == 0 || random.nextInt(3) == 0) {
            counts.add(row(depot, product, random.nextInt(-2, 120), time));
          }
        }
      }
      byFlink(table, time, 1 + checkpoint);
      if (checkpoint == 0) {
        table.append(counts);
      } else {
        table.upsert(counts);
      }
    }
    return table;
  }

  private static TestTable archive(Lake lake) {
    TestTable table =
        lake.table("shop.archive.orders_2025", "Format version 1, in ORC, Avro and Parquet.")
            .schema(
                "id long not null, placed timestamptz not null, customer_id int, status string, total double")
            .formatVersion(1)
            .partitionBy("month(placed)")
            .createdAt("2025-11-01T00:04:09Z")
            .create();
    OrderRows rows = new OrderRows("2025-10-01T00:12:00Z", 1);
    List<String> times =
        List.of("2025-11-01T00:06:18Z", "2025-12-01T00:05:47Z", "2026-01-01T00:07:29Z");
    List<FileFormat> formats = List.of(FileFormat.ORC, FileFormat.AVRO, FileFormat.PARQUET);
    for (int i = 0; i < times.size(); i++) {
      bySpark(table, times.get(i), "archive-orders")
          .format(formats.get(i))
          .append(rows.until(times.get(i), 120, table.iceberg().schema()));
    }
    return table;
  }
}
