package dev.icekeel.app.catalogs;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A warehouse on disk that is recorded in a bucket, and its tables, for putting behind servers. */
public record ServedLake(Path folder, String bucket, List<Entry> entries) {
  public record Entry(String namespace, String name, String location, boolean isView) {}

  public static ServedLake sample() throws SQLException {
    return read(Path.of(System.getProperty("icekeel.sample")), "icekeel-sample");
  }

  public static ServedLake read(Path folder, String bucket) throws SQLException {
    List<Entry> entries = new ArrayList<>();
    try (Connection database =
            DriverManager.getConnection(
                "jdbc:sqlite:" + folder.resolve("catalog.db").toUri() + "?immutable=1");
        Statement statement = database.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT table_namespace, table_name, metadata_location, iceberg_type FROM iceberg_tables ORDER BY 1, 2")) {
      while (rows.next()) {
        entries.add(
            new Entry(
                rows.getString(1),
                rows.getString(2),
                rows.getString(3),
                "VIEW".equals(rows.getString(4))));
      }
    }
    return new ServedLake(folder, bucket, entries);
  }

  List<Entry> tables() {
    return entries.stream().filter(entry -> !entry.isView()).toList();
  }

  Path fileOf(String location) {
    return folder.resolve(location.substring(("s3://" + bucket + "/").length()));
  }

  /** The value of {@code --map} that reads the bucket's files from disk. */
  public String mapping() {
    return "s3://" + bucket + "=" + folder;
  }
}
