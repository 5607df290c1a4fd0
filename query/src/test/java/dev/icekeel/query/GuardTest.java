package dev.icekeel.query;

import static dev.icekeel.query.Queries.answer;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.query.sql.QueryException;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest {
  @TempDir static Path folder;
  private static TestTable table;
  private static Path outside;

  @BeforeAll
  static void create() throws IOException {
    table = TestTable.in(folder.resolve("table")).schema("id int").create().append(row(1), row(2));
    outside = Files.createDirectory(folder.resolve("outside"));
    Files.writeString(outside.resolve("other.csv"), "private\n1\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COPY t TO '@/new.csv'",
        "WITH x AS (COPY (SELECT 1) TO '@/new.csv') SELECT * FROM x",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '@/new.csv'",
        "SELECT 1; COPY (SELECT 1) TO '@/new.csv'",
        "SELECT 1 /* /* */ ; */; COPY (SELECT 1) TO '@/new.csv'",
        "EXPORT DATABASE '@/new'",
        "ATTACH '@/new.db'",
        "CREATE TABLE x AS PIVOT t ON id",
        "WITH x AS (DELETE FROM t RETURNING *) FROM x",
        "INSERT INTO t VALUES (3)",
        "INSTALL '@/other.csv'",
        "LOAD '@/other.csv'",
        "SET temp_directory = '@'",
        "SET TimeZone = 'UTC'; SET temp_directory = '@'",
        "PRAGMA enable_profiling",
        "CALL enable_logging(storage_path = '@/new')",
        "FROM enable_logging(storage_path = '@/new')",
        "FROM '@/other.csv'",
        "DESCRIBE '@/other.csv'",
        "SUMMARIZE FROM read_csv('@/other.csv')",
        "SELECT (SELECT content FROM system.main.READ_TEXT('@/other.csv'))",
        "FROM glob('@/*')",
        "FROM query('FROM ''@/other.csv''')",
        "FROM query_table('@/other.csv')",
        "PIVOT '@/other.csv' ON private",
        "PIVOT t ON id IN (FROM '@/other.csv')",
        "FROM t AT (VERSION => (FROM '@/other.csv'))",
        "WITH \"@/other.csv\" AS (FROM \"@/other.csv\") FROM \"@/other.csv\"",
        "SELECT json_serialize_plan('FROM ''@/other.csv''')",
        "FROM duckdb_views",
      })
  void refusesWhatIsNotAQueryOfTheTables(String sql) throws IOException {
    assertThatThrownBy(() -> answer(table, sql.replace("@", outside.toString())))
        .isInstanceOf(QueryException.class)
        .message()
        .containsAnyOf("Icekeel", "open source", "one statement", "no table", "for a file");

    try (Stream<Path> files = Files.list(outside)) {
      assertThat(files).containsExactly(outside.resolve("other.csv"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DESCRIBE t",
        "desc t",
        "SUMMARIZE t",
        "FROM (DESCRIBE t)",
        "EXPLAIN FROM t",
        "EXPLAIN ANALYZE FROM t",
        "EXPLAIN (FORMAT json) FROM t",
        "TABLE t",
        "VALUES (1)",
        "(FROM t) UNION ALL (TABLE t);",
        "FROM range(3), unnest([1])",
        "SELECT 'COPY t TO x; DROP TABLE t' -- ; DELETE",
        "\uFEFFSELECT\u00A0* FROM t",
        "SELECT $$;$$, e'\\';' FROM`t`",
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) FROM r",
      })
  void runsEveryFormOfQuery(String sql) {
    assertThat(answer(table, sql)).isNotEmpty();
  }

  @Test
  void aFunctionOfAnExtensionLoadsNothing() {
    assertThatThrownBy(() -> answer(table, "SELECT host('1'::INET)"))
        .isInstanceOf(QueryException.class);
    assertThat(
            answer(
                table,
                "SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions')"))
        .containsExactly("false|false");
  }

  @Test
  void textThatLooksLikeSqlStaysText() {
    TestTable odd =
        TestTable.in(folder.resolve("it's"))
            .schema("id int, s string")
            .partitionBy("s")
            .create()
            .append(row(1, "'); DROP --{}"));

    assertThat(answer(odd, "SELECT s, _partition.s FROM t"))
        .containsExactly("'); DROP --{}|'); DROP --{}");
  }
}
