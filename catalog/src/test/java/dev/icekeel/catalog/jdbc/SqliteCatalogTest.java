package dev.icekeel.catalog.jdbc;

import static dev.icekeel.catalog.source.Tables.load;
import static dev.icekeel.catalog.source.Tables.names;
import static dev.icekeel.catalog.source.Tables.twoAppends;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.LocalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteCatalogTest {
  private static final String COLUMNS =
      "catalog_name, table_namespace, table_name, metadata_location, previous_metadata_location";

  @TempDir Path dir;
  private Path database;
  private SourceSpec spec;
  private String recorded;

  @BeforeEach
  void writeTable() {
    database = dir.resolve("cat #1.db");
    spec = SourceSpec.of(database.toString());
    recorded =
        "s3://lake/wh/shop/t/metadata/"
            + twoAppends(dir.resolve("shop/t"), "s3://lake/wh/shop/t").metadataFile().getFileName();
  }

  private Connection write(String... statements) throws SQLException {
    Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database.toUri());
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
    return connection;
  }

  private String insert(String catalog, String name, String more) {
    return "INSERT INTO iceberg_tables VALUES ('%s', 'shop', '%s', '%s', NULL%s)"
        .formatted(catalog, name, recorded, more);
  }

  private Map<Path, String> files() throws IOException {
    try (Stream<Path> files = Files.list(dir)) {
      return files
          .filter(Files::isRegularFile)
          .collect(Collectors.toMap(file -> file, file -> LocalFile.open(file).version()));
    }
  }

  @Test
  void theOlderSchemaOpensAfterAMoveAndNothingIsWritten() throws Exception {
    write(
            "PRAGMA journal_mode = WAL",
            "CREATE TABLE iceberg_tables (" + COLUMNS + ")",
            insert("c", "t", ""))
        .close();
    Map<Path, String> before = files();

    assertThat(
            load(SourceSpec.of("sqlite:///" + database)).table().metadata().snapshots().inOrder())
        .hasSize(2);
    assertThat(files()).isEqualTo(before).hasSize(1);
  }

  @Test
  void aCommitStillInTheWriteAheadLogIsSeen() throws Exception {
    try (var _ =
        write(
            "PRAGMA journal_mode = WAL",
            "CREATE TABLE iceberg_tables (" + COLUMNS + ")",
            insert("c", "t", ""))) {
      assertThat(names(spec)).containsExactly("shop.t");
    }
  }

  @Test
  void theNewerSchemaTellsViewsAndSeveralCatalogsNeedAChoice() throws Exception {
    write(
            "CREATE TABLE iceberg_tables (" + COLUMNS + ", iceberg_type)",
            insert("a", "t", ", NULL"),
            insert("a", "v", ", 'VIEW'"),
            insert("b", "u", ", 'TABLE'"))
        .close();

    assertThatThrownBy(() -> names(spec)).hasMessageContaining("--catalog: a, b");
    assertThat(names(spec.withCatalog("a"))).containsExactly("shop.t", "shop.v (view)");
  }

  @Test
  void aMovedTableIsNotTakenForItsNamesakeInAnotherNamespace() throws Exception {
    Path namesake = dir.resolve("shop/t/metadata/v3.metadata.json");
    if (!Files.exists(namesake)) {
      Files.copy(dir.resolve("shop/t/metadata/" + FileNames.of(recorded)), namesake);
    }
    write("CREATE TABLE iceberg_tables (" + COLUMNS + ")").close();
    for (String file : List.of("v3.metadata.json", "v9.metadata.json")) {
      recorded = "s3://lake/wh/eu/shop/t/metadata/" + file;
      write("DELETE FROM iceberg_tables", insert("c", "t", "")).close();
      assertThat(load(spec).readableTable()).isEmpty();
    }
    recorded = "s3://lake/wh/shop/t/metadata/v3.metadata.json";
    write("DELETE FROM iceberg_tables", insert("c", "t", "")).close();
    assertThat(load(spec).table().metadata().snapshots().inOrder()).hasSize(2);
  }

  @Test
  void aCatalogWithoutItsWarehouseStaysOffTheNetwork() throws Exception {
    recorded = "s3://lake/elsewhere/metadata/v1.metadata.json";
    write("CREATE TABLE iceberg_tables (" + COLUMNS + ")", insert("c", "t", "")).close();

    assertThatThrownBy(() -> load(spec).table()).hasMessageContaining("--recorded-paths");
  }

  @Test
  void anotherKindOfDatabaseIsSaidToBeSo() throws Exception {
    write("CREATE TABLE other (x)").close();

    assertThatThrownBy(() -> names(spec)).hasMessageContaining("not an Iceberg catalog");
  }
}
