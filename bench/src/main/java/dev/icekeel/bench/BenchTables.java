package dev.icekeel.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.sample.large.LinkedTables;
import dev.icekeel.sample.large.TripsTable;
import dev.icekeel.sample.large.WideTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.stream.Stream;

/** The benchmarks' tables. Each is written the first time that it is asked for. */
record BenchTables(Path root) {
  private static final String TRIPS =
      """
      COPY (SELECT id, CAST(1 + h % 2 AS INT) AS vendor, pickup, pickup + to_seconds(CAST(120 + (h >> 8) % 3000 AS INT)) AS dropoff,
              CAST(1 + (h >> 20) % 5 AS INT) AS passengers, (h >> 24) % 2000 / 100 AS distance,
              CAST((h >> 36) % 263 AS INT) AS pickup_zone, CAST((h >> 44) % 263 AS INT) AS dropoff_zone,
              ['card', 'cash', 'card', 'voucher'][CAST(1 + (h >> 52) % 4 AS INT)] AS payment,
              3 + (h >> 24) % 2000 / 40 AS fare, (h >> 54) % 1000 / 100 + $3 AS tip
            FROM (SELECT range AS id, hash(range) AS h, TIMESTAMP '2024-01-01' + to_seconds(range * 3 // 4) AS pickup FROM range($1, $2)))
      TO {file} (FIELD_IDS {id: 1, vendor: 2, pickup: 3, dropoff: 4, passengers: 5, distance: 6, pickup_zone: 7, dropoff_zone: 8,
                            payment: 9, fare: 10, tip: 11}, COMPRESSION zstd, ROW_GROUP_SIZE 1000000)""";

  interface Writer {
    void write(Path folder, String location) throws IOException;
  }

  Path wide() throws IOException {
    return wide(1000, 1000, 12);
  }

  Path wide(int appends, int filesPerAppend, int columns) throws IOException {
    return table(
        "wide-" + appends + "x" + filesPerAppend + "x" + columns,
        new WideTable(appends, filesPerAppend, columns)::write);
  }

  Path trips() throws IOException {
    return table(
        "trips", (folder, location) -> TripsTable.write(folder, location, BenchTables::writeTrips));
  }

  Path upserts(int commits) throws IOException {
    return table(
        "upserts-" + commits,
        (folder, location) -> LinkedTables.writeUpserts(folder, location, commits));
  }

  Path linkedFiles(int files) throws IOException {
    return table(
        "linked-" + files,
        (folder, location) -> LinkedTables.writeAppends(folder, location, files));
  }

  Path rewrittenTrips() throws IOException {
    return table("rewritten-trips", RewrittenTrips::write);
  }

  /** Committing so many would take hours, so one snapshot is repeated in the metadata file. */
  Path manySnapshots(int count) throws IOException {
    return table(
        "snapshots-" + count,
        (folder, location) -> {
          TestTable table = new WideTable(1, 10, 12).write(folder, location);
          Damage.to(table).editMetadata(json -> repeatSnapshot(json, table.snapshotId(), count));
        });
  }

  private static void repeatSnapshot(ObjectNode json, long firstId, int count) {
    ArrayNode snapshots = json.withArrayProperty("snapshots");
    JsonNode first = snapshots.get(0);
    long parent = firstId;
    long time = first.path("timestamp-ms").asLong();
    for (long id = 2; id <= count; id++) {
      time += 60_000;
      snapshots.add(
          first
              .<ObjectNode>deepCopy()
              .put("snapshot-id", id)
              .put("parent-snapshot-id", parent)
              .put("sequence-number", id)
              .put("timestamp-ms", time));
      json.withArrayProperty("snapshot-log")
          .addObject()
          .put("snapshot-id", id)
          .put("timestamp-ms", time);
      parent = id;
    }
    json.put("current-snapshot-id", parent)
        .put("last-sequence-number", parent)
        .put("last-updated-ms", time)
        .remove("refs");
  }

  static Path newestMetadataFile(Path table) throws IOException {
    try (Stream<Path> files = Files.list(table.resolve("metadata"))) {
      return files
          .filter(file -> file.toString().endsWith(".metadata.json"))
          .max(Comparator.naturalOrder())
          .orElseThrow();
    }
  }

  /** A table gets its name only once it is whole. */
  Path table(String name, Writer writer) throws IOException {
    Path folder = root.resolve(name);
    if (!Files.isDirectory(folder)) {
      System.err.println("Writing " + folder);
      Path unfinished = Files.createTempDirectory(Files.createDirectories(root), "unfinished");
      writer.write(unfinished, folder.toString());
      Files.move(unfinished, folder);
    }
    return folder;
  }

  private static void writeTrips(Path file, long firstId, long endId) throws IOException {
    writeTrips(file, firstId, endId, "0");
  }

  /** The extra tip is SQL, which may use {@code id}. */
  static void writeTrips(Path file, long firstId, long endId, String extraTip) throws IOException {
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        var statement = connection.createStatement()) {
      statement.execute(
          TRIPS
              .replace("$1", Long.toString(firstId))
              .replace("$2", Long.toString(endId))
              .replace("$3", extraTip)
              .replace("{file}", Sql.text(file.toString())));
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
