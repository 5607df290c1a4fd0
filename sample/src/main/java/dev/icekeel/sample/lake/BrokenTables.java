package dev.icekeel.sample.lake;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.lake.Engines.bySpark;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;

/** The {@code broken} namespace: four days of payments, with one fault in each copy. */
final class BrokenTables {
  private static final int ROWS_A_DAY = 25;

  private BrokenTables() {}

  static void write(Lake lake) {
    TestTable missing = payments(lake, "missing_file", "The third commit's data file is gone.");
    Damage.to(missing).delete(missing.dataFiles().get(2));
    lake.register(missing);

    TestTable truncated =
        payments(lake, "truncated_manifest", "The newest manifest was cut short.");
    Damage.truncate(Damage.to(truncated).manifests().getFirst(), 60);
    lake.register(truncated);

    TestTable twice =
        payments(lake, "committed_twice", "A retried job committed the same file again.");
    DataFile last = twice.dataFiles().getLast();
    bySpark(twice, "2026-06-04T23:41:52Z", "load-payments")
        .iceberg()
        .newFastAppend()
        .appendFile(last)
        .commit();
    lake.register(twice);

    TestTable bounds =
        payments(lake, "wrong_bounds", "A manifest understates one file's largest id.");
    Damage.to(bounds).setBounds(bounds.dataFiles().getLast(), "id", 76L, 80L);
    lake.register(bounds);

    TestTable missed =
        payments(lake, "missed_delete", "A position delete spells its file's path with s3a://.");
    DataFile first = missed.dataFiles().getFirst();
    Damage.to(bySpark(missed, "2026-06-05T10:14:27Z", "void-payment"))
        .deletePositionAt(first, first.location().replace("s3://", "s3a://"), 6);
    lake.register(missed);
  }

  private static TestTable payments(Lake lake, String name, String comment) {
    TestTable table =
        lake.table("broken." + name, comment)
            .schema("id long not null, paid date, method string, amount decimal(9,2)")
            .createdAt("2026-06-01T23:28:40Z")
            .create();
    Random random = new Random(4);
    for (int day = 1; day <= 4; day++) {
      List<Row> rows = new ArrayList<>();
      for (int i = 1; i <= ROWS_A_DAY; i++) {
        rows.add(
            row(
                (day - 1) * ROWS_A_DAY + i,
                LocalDate.of(2026, 6, day),
                random.nextInt(3) == 0 ? "transfer" : "card",
                BigDecimal.valueOf(random.nextInt(500, 30_000), 2)));
      }
      bySpark(table, "2026-06-0" + day + "T23:30:16Z", "load-payments").append(rows);
    }
    return table;
  }
}
