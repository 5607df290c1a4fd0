package dev.icekeel.bench.baseline;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;

/**
 * Iceberg Java's own reader: prints the number of rows and the sum of v, or {@link #STOPPED} if
 * that takes too long.
 */
public final class IcebergReading {
  public static final Duration TIME_LIMIT = Duration.ofMinutes(3);
  public static final String STOPPED = "stopped";

  private IcebergReading() {}

  public static void main(String[] arguments) throws IOException {
    CompletableFuture.delayedExecutor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
        .execute(
            () -> {
              System.out.println(STOPPED);
              Runtime.getRuntime().halt(0);
            });
    var table = new BaseTable(new StaticTableOperations(arguments[0], new LocalFiles()), "t");
    long rows = 0;
    long sum = 0;
    try (var records = IcebergGenerics.read(table).select("v").build()) {
      for (Record row : records) {
        rows++;
        sum += (Long) row.getField("v");
      }
    }
    System.out.println(rows + "," + sum);
  }
}
