package dev.icekeel.bench.baseline;

import java.io.IOException;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;

/**
 * Iceberg Java's reader on the rows of {@code FormatTables}: prints their number and a total of
 * each column.
 */
public final class IcebergTotals {
  private IcebergTotals() {}

  public static void main(String[] arguments) throws IOException {
    var table = new BaseTable(new StaticTableOperations(arguments[0], new LocalFiles()), "rows");
    long count = 0;
    long ids = 0;
    long kinds = 0;
    long letters = 0;
    double amounts = 0;
    try (var rows = IcebergGenerics.read(table).reuseContainers().build()) {
      for (Record row : rows) {
        count++;
        ids += row.get(0, Long.class);
        kinds += row.get(1, Integer.class);
        letters += row.get(2, String.class).length();
        amounts += row.get(3, Double.class);
      }
    }
    System.out.println(count + "," + ids + "," + kinds + "," + letters + "," + (long) amounts);
  }
}
