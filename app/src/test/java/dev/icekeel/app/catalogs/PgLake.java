package dev.icekeel.app.catalogs;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;

/**
 * A database shaped as pg_lake's: a five-column view, named for the database, that a role may only
 * read.
 */
public final class PgLake {
  private PgLake() {}

  /** Gives the address at which the reading role signs in with {@link Servers#PASSWORD}. */
  public static String create(String database, ServedLake lake) throws SQLException {
    String reader = database + "_reader";
    recreate(database);
    execute(
        database,
        "DROP ROLE IF EXISTS " + reader,
        "CREATE ROLE " + reader + " LOGIN PASSWORD '" + Servers.PASSWORD + "'",
        "CREATE TABLE hidden (namespace name, name name, location text)",
        "INSERT INTO hidden VALUES "
            + lake.tables().stream()
                .map(
                    table ->
                        "('%s', '%s', '%s')"
                            .formatted(table.namespace(), table.name(), table.location()))
                .collect(Collectors.joining(", ")),
        """
        CREATE VIEW iceberg_tables AS SELECT current_database() AS catalog_name, namespace AS table_namespace,
          name AS table_name, location AS metadata_location, NULL::text AS previous_metadata_location FROM hidden""",
        "GRANT SELECT ON iceberg_tables TO " + reader);
    return "postgresql://" + reader + "@" + Servers.postgres() + "/" + database;
  }

  static void recreate(String database) throws SQLException {
    execute("postgres", "DROP DATABASE IF EXISTS " + database, "CREATE DATABASE " + database);
  }

  static void execute(String database, String... statements) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(
                "jdbc:postgresql://" + Servers.postgres() + "/" + database,
                Servers.USER,
                Servers.PASSWORD);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
