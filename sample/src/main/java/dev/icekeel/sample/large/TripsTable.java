package dev.icekeel.sample.large;

import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Table;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.ParquetUtil;

/**
 * Taxi-like trips in four Parquet files. The tag {@code plain} has them all, the tag {@code
 * vectors} deletes 1% through deletion vectors, and the branch {@code equality} deletes 100,000 by
 * id.
 */
public final class TripsTable {
  public static final long ROWS = 81_405_872;
  public static final String SCHEMA =
      "id long, vendor int, pickup timestamp, dropoff timestamp, passengers int, distance double, pickup_zone int, dropoff_zone int, payment string, fare double, tip double";
  private static final int FILES = 4;
  private static final int EQUALITY_DELETES = 100_000;

  /** Writes the trips with ids in a range to a Parquet file, its columns numbered from 1. */
  public interface RowWriter {
    void write(Path file, long firstId, long endId) throws IOException;
  }

  private TripsTable() {}

  public static void write(Path folder, String location, RowWriter rows) throws IOException {
    TestTable written =
        TestTable.in(folder).schema(SCHEMA).formatVersion(3).recordedAt(location).create();
    Table table = written.iceberg();
    Files.createDirectories(folder.resolve("data"));
    AppendFiles append = table.newAppend();
    for (int i = 0; i < FILES; i++) {
      String path = location + "/data/trips-" + i + ".parquet";
      rows.write(written.pathOf(path), ROWS * i / FILES, ROWS * (i + 1) / FILES);
      append.appendFile(dataFile(table, path));
    }
    append.commit();
    List<DataFile> files = written.tag("plain").dataFiles();
    var random = new Random(1);
    written
        .onBranch("equality")
        .deleteEqual(
            List.of("id"),
            random
                .longs(0, ROWS)
                .distinct()
                .limit(EQUALITY_DELETES)
                .mapToObj(Row::row)
                .toArray(Row[]::new));
    deleteOnePercent(table, files, random);
    written.onBranch("main").tag("vectors");
  }

  /** Describes a Parquet file that has been written at a recorded path. */
  public static DataFile dataFile(Table table, String path) {
    InputFile file = table.io().newInputFile(path);
    return DataFiles.builder(table.spec())
        .withPath(path)
        .withFileSizeInBytes(file.getLength())
        .withFormat(FileFormat.PARQUET)
        .withMetrics(ParquetUtil.fileMetrics(file, MetricsConfig.getDefault()))
        .build();
  }

  private static void deleteOnePercent(Table table, List<DataFile> files, Random random)
      throws IOException {
    var writer =
        new BaseDVFileWriter(
            OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build(),
            _ -> PositionDeleteIndex.empty());
    try (writer) {
      for (DataFile file : files) {
        for (long first = 0; first + 100 <= file.recordCount(); first += 100) {
          writer.delete(
              file.location(), first + random.nextInt(100), table.spec(), file.partition());
        }
      }
    }
    RowDelta delta = table.newRowDelta();
    writer.result().deleteFiles().forEach(delta::addDeletes);
    delta.commit();
  }
}
