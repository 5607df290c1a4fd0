package dev.icekeel.bench;

import dev.icekeel.sample.TestTable;
import dev.icekeel.sample.large.TripsTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;

/**
 * Ten million trips that are rewritten. The tag {@code empty} has none, {@code appended} has them
 * in ten files, {@code compacted} in two, and {@code updated} rewrites those two to change the tip
 * of every hundredth trip.
 */
final class RewrittenTrips {
  static final long ROWS = 10_000_000;
  static final long UPDATED_ROWS = ROWS / 100;

  private RewrittenTrips() {}

  static void write(Path folder, String location) throws IOException {
    TestTable written =
        TestTable.in(folder)
            .schema(TripsTable.SCHEMA.replace("id long", "id long not null"))
            .identifiedBy("id")
            .formatVersion(2)
            .recordedAt(location)
            .create();
    Table table = written.iceberg();
    Files.createDirectories(folder.resolve("data"));
    table.newAppend().commit();
    written.tag("empty");

    AppendFiles append = table.newAppend();
    files(written, "appended", 10, "0").forEach(append::appendFile);
    append.commit();

    RewriteFiles compaction = table.newRewrite();
    written.tag("appended").dataFiles().forEach(compaction::deleteFile);
    files(written, "compacted", 2, "0").forEach(compaction::addFile);
    compaction.commit();

    OverwriteFiles update = table.newOverwrite();
    written.tag("compacted").dataFiles().forEach(update::deleteFile);
    files(written, "updated", 2, "if(id % 100 = 0, 1, 0)").forEach(update::addFile);
    update.commit();
    written.tag("updated");
  }

  private static List<DataFile> files(TestTable written, String name, int count, String extraTip)
      throws IOException {
    Table table = written.iceberg();
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String path = table.location() + "/data/" + name + "-" + i + ".parquet";
      BenchTables.writeTrips(
          written.pathOf(path), ROWS * i / count, ROWS * (i + 1) / count, extraTip);
      files.add(TripsTable.dataFile(table, path));
    }
    return files;
  }
}
