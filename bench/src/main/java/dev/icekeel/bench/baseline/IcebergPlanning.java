package dev.icekeel.bench.baseline;

import java.io.IOException;
import java.util.List;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;

/**
 * Iceberg Java's {@code planFiles} with the statistics of c2: prints files, rows and its highest
 * bound.
 */
public final class IcebergPlanning {
  private IcebergPlanning() {}

  public static void main(String[] arguments) throws IOException {
    var table = new BaseTable(new StaticTableOperations(arguments[0], new LocalFiles()), "wide");
    Types.NestedField column = table.schema().findField("c2");
    long files = 0;
    long rows = 0;
    long highest = Long.MIN_VALUE;
    try (var tasks = table.newScan().includeColumnStats(List.of(column.name())).planFiles()) {
      for (FileScanTask task : tasks) {
        files++;
        rows += task.file().recordCount();
        highest =
            Math.max(
                highest,
                Conversions.<Long>fromByteBuffer(
                    column.type(), task.file().upperBounds().get(column.fieldId())));
      }
    }
    System.out.println(files + "," + rows + "," + highest);
  }
}
