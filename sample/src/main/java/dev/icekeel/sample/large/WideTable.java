package dev.icekeel.sample.large;

import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ThreadPools;

/**
 * A table of many files that has only metadata: one append a day, partitioned by day, with full
 * statistics. Column c1 is a timestamp; the others are long, double and string in turn.
 */
public record WideTable(int appends, int filesPerAppend, int columns) {
  private static final Instant FIRST_DAY = Instant.parse("2023-01-01T00:00:00Z");
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final List<String> TYPES = List.of("string", "long", "double");

  /** Writes the table into a folder, recording the given location in its files. */
  public TestTable write(Path folder, String location) throws IOException {
    String schema =
        IntStream.rangeClosed(2, columns)
            .mapToObj(i -> ", c" + i + " " + TYPES.get((i - 1) % 3))
            .collect(Collectors.joining("", "c1 timestamp", ""));
    TestTable table =
        TestTable.in(folder)
            .schema(schema)
            .partitionBy("day(c1)")
            .recordedAt(location)
            .createdAt(FIRST_DAY.toString())
            .property("write.metadata.previous-versions-max", "1")
            .property("commit.manifest.target-size-bytes", Long.toString(Long.MAX_VALUE))
            .create();
    var random = new Random(1);
    Deque<Path> versions = new ArrayDeque<>(List.of(table.metadataFile()));
    for (int day = 0; day < appends; day++) {
      Instant start = FIRST_DAY.plus(Duration.ofDays(day));
      AppendFiles append =
          table
              .at(start.plus(Duration.ofDays(1)).toString())
              .iceberg()
              .newFastAppend()
              .writeManifestsWith(ThreadPools.getWorkerPool(), 1);
      for (int file = 0; file < filesPerAppend; file++) {
        append.appendFile(file(table.iceberg(), start, random));
      }
      append.commit();
      versions.add(table.metadataFile());
      if (versions.size() > 2) {
        Files.delete(versions.remove());
      }
    }
    return table;
  }

  private static DataFile file(Table table, Instant day, Random random) {
    long rows = random.nextLong(500_000, 1_500_000);
    Map<Integer, Long> sizes = new HashMap<>();
    Map<Integer, Long> values = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, Long> nans = new HashMap<>();
    Map<Integer, ByteBuffer> lower = new HashMap<>();
    Map<Integer, ByteBuffer> upper = new HashMap<>();
    for (Types.NestedField column : table.schema().columns()) {
      int id = column.fieldId();
      sizes.put(id, random.nextLong(1 << 20, 8 << 20));
      values.put(id, rows);
      nulls.put(id, id == 1 ? 0 : random.nextLong(1000));
      if (column.type().typeId() == Type.TypeID.DOUBLE) {
        nans.put(id, 0L);
      }
      long low = random.nextLong(40_000_000_000L);
      lower.put(id, bound(column.type(), day, low));
      upper.put(id, bound(column.type(), day, low + random.nextLong(40_000_000_000L)));
    }
    String partition = "c1_day=" + LocalDate.ofInstant(day, ZoneOffset.UTC);
    return DataFiles.builder(table.spec())
        .withPath(
            table.location()
                + "/data/"
                + partition
                + "/00000-0-"
                + new UUID(random.nextLong(), random.nextLong())
                + ".parquet")
        .withFormat(FileFormat.PARQUET)
        .withPartitionPath(partition)
        .withFileSizeInBytes(sizes.values().stream().mapToLong(size -> size).sum() + 4096)
        .withSplitOffsets(List.of(4L))
        .withMetrics(new Metrics(rows, sizes, values, nulls, nans, lower, upper))
        .build();
  }

  private static ByteBuffer bound(Type type, Instant day, long number) {
    return switch (type.typeId()) {
      case TIMESTAMP ->
          Conversions.toByteBuffer(type, day.toEpochMilli() * 1000 + number % MICROS_PER_DAY);
      case LONG -> Conversions.toByteBuffer(type, number);
      case DOUBLE -> Conversions.toByteBuffer(type, number / 100.0);
      default ->
          Conversions.toByteBuffer(type, "key-" + HexFormat.of().toHexDigits(number).substring(6));
    };
  }
}
