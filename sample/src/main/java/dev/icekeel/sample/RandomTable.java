package dev.icekeel.sample;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;

/**
 * A table with a random schema and history, and the rows that each of its snapshots must give. The
 * same seed gives the same rows and steps. The column {@code id} is a unique long.
 *
 * @param versions one for each snapshot, oldest first
 * @param current the newest snapshot under the current schema, which may have changed since
 */
public record RandomTable(TestTable table, List<Version> versions, Version current) {
  private static final int SNAPSHOTS = 8;
  private static final List<String> METRICS =
      List.of("truncate(16)", "truncate(16)", "truncate(2)", "full", "counts", "none");

  /** What a query must find at one snapshot. */
  public record Version(long snapshotId, Schema schema, List<Row> rows) {}

  public static RandomTable write(Path folder, long seed) {
    return write(folder, seed, List.of(1, 2, 2, 2, 3, 3));
  }

  /** The table starts in one of these format versions. */
  public static RandomTable write(Path folder, long seed, List<Integer> formatVersions) {
    // The first values of java.util.Random are alike for neighbouring seeds.
    Random random = new Random(new Random(seed).nextLong() * 0x9E3779B97F4A7C15L);
    int formatVersion = RandomValues.pick(formatVersions, random);
    // Iceberg Java, which checks this model, cannot fill in a default when it reads ORC.
    boolean defaults = random.nextBoolean();
    List<FileFormat> formats =
        List.of(
            FileFormat.PARQUET,
            FileFormat.PARQUET,
            FileFormat.AVRO,
            defaults ? FileFormat.PARQUET : FileFormat.ORC);
    RandomSchemas schemas = new RandomSchemas(random, formatVersion >= 3);
    TestTable table =
        TestTable.in(folder)
            .recordedAt("s3://random/seed " + seed)
            .schema(schemas.schema())
            .formatVersion(formatVersion)
            .property(
                TableProperties.DEFAULT_WRITE_METRICS_MODE, RandomValues.pick(METRICS, random))
            .create()
            .rowsPerGroup(3);
    if (random.nextInt(4) > 0) {
      schemas.changeSpec(table.iceberg());
    }
    RandomHistory history = new RandomHistory(table, random);
    List<Version> versions = new ArrayList<>();
    while (versions.size() < SNAPSHOTS) {
      table.format(RandomValues.pick(formats, random));
      commit(history, TableUtil.formatVersion(table.iceberg()), random);
      versions.add(new Version(table.snapshotId(), table.iceberg().schema(), history.rows()));
      evolve(table, schemas, defaults, random);
    }
    return new RandomTable(
        table, versions, new Version(table.snapshotId(), table.iceberg().schema(), history.rows()));
  }

  private static void commit(RandomHistory history, int formatVersion, Random random) {
    switch (history.isEmpty() ? 0 : random.nextInt(formatVersion == 1 ? 5 : 10)) {
      case 0, 1, 2 -> history.append();
      case 3 -> history.deleteCopyOnWrite();
      case 4 -> history.compact();
      case 5, 6 -> history.deletePositions();
      default -> history.deleteEqual();
    }
  }

  private static void evolve(
      TestTable table, RandomSchemas schemas, boolean defaults, Random random) {
    int formatVersion = TableUtil.formatVersion(table.iceberg());
    for (int changes = random.nextInt(3); changes > 0; changes--) {
      schemas.changeSchema(table.iceberg(), defaults && formatVersion >= 3);
    }
    if (random.nextInt(4) == 0) {
      schemas.changeSpec(table.iceberg());
    }
    if (formatVersion < 3 && random.nextInt(4 * formatVersion * formatVersion) == 0) {
      table.upgradeTo(formatVersion + 1);
    }
  }
}
