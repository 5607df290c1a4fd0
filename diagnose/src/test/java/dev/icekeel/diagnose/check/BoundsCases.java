package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;

/** Bounds that are true, but of little use or oddly written. */
final class BoundsCases extends RuleCases {
  BoundsCases() {
    warning(
        "metadata-dialect",
        "a padded decimal bound",
        METADATA,
        folder -> {
          TestTable table = prices(folder);
          Damage.to(table)
              .setMetric(
                  Tables.newest(table),
                  "lower_bounds",
                  "price",
                  ByteBuffer.wrap(new byte[] {-1, -1, -128}));
          return table.metadataFile();
        });
    quiet("metadata-dialect", "a decimal whose first byte is its sign", BoundsCases::prices);
    advice(
        "cannot-prune",
        "a column with no bounds",
        METADATA,
        folder ->
            tenFiles(
                    sorted(folder).property("write.metadata.metrics.column.url", "counts"),
                    i -> List.of(row(i, "u" + i)))
                .metadataFile());
    advice(
        "cannot-prune",
        "values that start alike",
        METADATA,
        folder ->
            tenFiles(sorted(folder), i -> List.of(row(i, "https://example.com/" + i)))
                .metadataFile());
    advice(
        "cannot-prune",
        "a sort column that spans every file",
        METADATA,
        folder ->
            tenFiles(sorted(folder), i -> List.of(row(i, "u"), row(100 + i, "u"))).metadataFile());
    quiet(
        "cannot-prune",
        "ranges that touch, a column of nulls and one added later",
        folder ->
            tenFiles(sorted(folder), i -> List.of(row(i, null), row(i + 1, null)))
                .alter(schema -> schema.addColumn("size", Types.IntegerType.get())));
  }

  /** Unscaled, -128 takes one byte and 128 two, the first of them zero. */
  private static TestTable prices(Path folder) {
    return TestTable.in(folder)
        .schema("price decimal(9,2)")
        .create()
        .append(row("-1.28"), row("1.28"));
  }

  private static TestTable sorted(Path folder) {
    return TestTable.in(folder).schema("id long, url string").sortBy("id").create();
  }

  private static TestTable tenFiles(TestTable table, IntFunction<List<Row>> rows) {
    var append = table.iceberg().newAppend();
    IntStream.range(0, 10)
        .forEach(i -> table.writeDataFiles(rows.apply(i)).forEach(append::appendFile));
    append.commit();
    return table;
  }
}
