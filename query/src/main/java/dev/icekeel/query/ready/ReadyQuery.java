package dev.icekeel.query.ready;

import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.Snapshot;
import java.util.Optional;

/** An engine, and how it is asked for the rows of a snapshot. */
public enum ReadyQuery {
  SPARK("Spark"),
  TRINO("Trino"),
  DUCKDB("DuckDB"),
  PYICEBERG("PyIceberg");

  private final String engine;

  ReadyQuery(String engine) {
    this.engine = engine;
  }

  public String engine() {
    return engine;
  }

  /** Reads nothing, so it may be called on the window's thread. */
  public String of(LoadedTable table, Snapshot snapshot) {
    return of(TableAddress.of(table), snapshot.id());
  }

  String of(TableAddress table, long snapshot) {
    return switch (this) {
      case SPARK -> spark(table, snapshot);
      case TRINO -> trino(table, snapshot);
      case DUCKDB -> duckDb(table, snapshot);
      case PYICEBERG -> pyIceberg(table, snapshot);
    };
  }

  private static String spark(TableAddress table, long snapshot) {
    // Spark SQL puts a variable's value in place of ${…}, even inside a quoted name.
    Optional<TableName> name = table.name().filter(known -> !known.toString().contains("${"));
    if (name.isEmpty()) {
      return "spark.read.format(\"iceberg\").option(\"versionAsOf\", \""
          + snapshot
          + "\").load("
          + Quoting.pythonText(table.metadataFile())
          + ")";
    }
    return "SELECT * FROM " + Quoting.sparkName(name.get().parts()) + " VERSION AS OF " + snapshot;
  }

  private static String trino(TableAddress table, long snapshot) {
    return "SELECT * FROM " + table.inTrino() + " FOR VERSION AS OF " + snapshot;
  }

  private static String duckDb(TableAddress table, long snapshot) {
    String file = FileNames.of(table.metadataFile());
    // DuckDB redirects a copy's paths only when it is given the folder.
    String source = Sql.text(table.metadataFile());
    if (table.copiedTo().isPresent()) {
      String version = Sql.text(file.replaceFirst("(\\.gz)?\\.metadata\\.json$", ""));
      source =
          Sql.text(table.copiedTo().get()) + ", allow_moved_paths = true, version = " + version;
    }
    String codec =
        file.endsWith(".gz.metadata.json") ? ", metadata_compression_codec = 'gzip'" : "";
    return "SELECT * FROM iceberg_scan("
        + source
        + codec
        + ", snapshot_from_id = "
        + snapshot
        + ")";
  }

  private static String pyIceberg(TableAddress table, long snapshot) {
    return "from pyiceberg.table import StaticTable\n\n"
        + (table.copiedTo().isPresent()
            ? "# This is a copy. PyIceberg reads the files where the metadata records them.\n"
            : "")
        + "table = StaticTable.from_metadata("
        + Quoting.pythonText(table.metadataFile())
        + ")\n"
        + "rows = table.scan(snapshot_id="
        + snapshot
        + ").to_arrow()";
  }
}
