package dev.icekeel.sample.lake;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static dev.icekeel.sample.lake.Engines.bySpark;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** {@code shop.customers}: format version 3, with deletion vectors, a default and row lineage. */
final class Customers {
  static final int FIRST_LOAD = 400;

  private static final List<String> REGIONS = List.of("north", "south", "west");

  private Customers() {}

  static void write(Lake lake) {
    TestTable table =
        lake.table(
                "shop.customers",
                "Format version 3: deletion vectors, a default value and row lineage.")
            .schema(
                "id long not null, mail string, region string, joined date, points int, interests list<string>")
            .formatVersion(3)
            .identifiedBy("id")
            .partitionBy("region")
            .createdAt("2026-01-02T07:30:15Z")
            .create();
    bySpark(table, "2026-01-02T07:33:51Z", "load-customers")
        .append(rows(1, FIRST_LOAD, "2024-10-01", null));
    bySpark(table, "2026-02-02T07:31:26Z", "award-points")
        .updateMergeOnRead(
            row -> row.getLong("id") % 25 == 7,
            row -> row.with("points", row.getLong("points") + 100));
    table
        .at("2026-02-23T12:10:42Z")
        .alter(
            schema ->
                schema.addColumn(
                    "tier", Types.StringType.get(), "Loyalty tier", Literal.of("standard")));
    bySpark(table, "2026-03-02T07:32:08Z", "load-customers")
        .append(rows(FIRST_LOAD + 1, 450, "2026-01-05", "trial"));
    table.at("2026-03-17T09:02:19Z").alter(schema -> schema.renameColumn("mail", "email"));
    bySpark(table, "2026-04-02T07:30:57Z", "erase-customers")
        .deletePositions(where("id", 17, 18, 230, 404));
    bySpark(table, "2026-05-04T07:34:13Z", "promote-customers")
        .updateCopyOnWrite(where("id", 7, 57), row -> row.with("tier", "gold"));
    lake.register(table.analyze());
  }

  private static List<Row> rows(int first, int last, String firstJoined, @Nullable String tier) {
    Random random = new Random(first);
    List<String> interests = List.of("camping", "climbing", "clothing");
    List<Row> rows = new ArrayList<>();
    for (int id = first; id <= last; id++) {
      List<@Nullable Object> values =
          new ArrayList<>(
              row(
                      id,
                      "customer" + id + "@example.com",
                      REGIONS.get(id % REGIONS.size()),
                      LocalDate.parse(firstJoined).plusDays(id - first),
                      random.nextInt(500),
                      interests.subList(random.nextInt(4), 3))
                  .values());
      if (tier != null) {
        values.add(tier);
      }
      rows.add(Row.of(values));
    }
    return rows;
  }
}
