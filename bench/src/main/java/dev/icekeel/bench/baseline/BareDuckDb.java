package dev.icekeel.bench.baseline;

import java.sql.DriverManager;
import java.sql.SQLException;

/** Runs one statement through DuckDB's JDBC driver and prints the first column. */
public final class BareDuckDb {
  private BareDuckDb() {}

  public static void main(String[] arguments) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:duckdb:");
        var statement = connection.createStatement();
        var rows = statement.executeQuery(arguments[0])) {
      while (rows.next()) {
        System.out.println(rows.getString(1));
      }
    }
  }
}
