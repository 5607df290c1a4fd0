package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Span;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.TableState;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruningTest {
  @TempDir static Path folder;
  private static TestTable table;

  @BeforeAll
  static void create() {
    table =
        TestTable.in(folder)
            .schema(
                "id int, s struct<a string, b long>, d decimal(38,2), u uuid, bin binary, ts timestamptz, ns timestamptz_ns, f float, ok boolean")
            .formatVersion(3)
            .create();
    for (int i = 1; i <= 4; i++) {
      String time = "2026-0" + i + "-01T00:00:00Z";
      table.append(
          row(
              i,
              row("k" + i, i * 10),
              "-" + i + ".50",
              "f000000" + i + "-0000-0000-f000-000000000000",
              "5cf" + i,
              time,
              time,
              i + 0.1f,
              i == 1));
    }
  }

  private static List<Long> filesRead(String sql, QueryOptions options) {
    try (QueryResult result = Queries.run(table, sql, options)) {
      return result.scans().stream().map(scan -> scan.files().kept()).toList();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          id = 2; 1; 1
          3 > id; 2; 2
          id IN (1, 4, 9, 11, 13, 15); 2; 2
          id NOT IN (1, 4); 2; 2
          id BETWEEN 2 AND 3; 2; 2
          id NOT BETWEEN 2 AND 3; 2; 2
          (id > 1 AND id < 4) OR s.b = 40; 3; 3
          NOT (id > 1 AND id < 4); 2; 2
          s.a LIKE 'k3%'; 1; 1
          id IS NULL; 0; 0
          s.b = 20 OR starts_with(s.a, 'k4'); 2; 2
          d = -2.5; 1; 1
          u = 'f0000003-0000-0000-f000-000000000000'; 1; 1
          bin = from_hex('5cf2'); 1; 1
          ts >= '2026-03-01'; 2; 2
          ts < 'infinity'; 4; 4
          ns >= '2026-03-01'; 2; 2
          f = 2.1::FLOAT; 1; 1
          ok; 1; 1
          NOT ok; 3; 3
          id % 2 = 0; 2; 4
          s.a COLLATE NOCASE = 'K1'; 1; 4
          _row_id = 1; 1; 4
          false; 0; 0
          """)
  void readsOnlyTheFilesThatCanMatch(String condition, String rows, long files) {
    String sql = "SELECT count(*) FROM t WHERE " + condition;

    assertThat(Queries.answer(table, sql)).containsExactly(rows);
    assertThat(filesRead(sql, QueryOptions.DEFAULT)).containsExactly(files);
  }

  @Test
  void eachScanIsPrunedOnItsOwn() {
    String sql = "SELECT a.id, b.id FROM t a JOIN t b ON a.s.b < b.s.b WHERE a.id = 2 AND b.id < 4";

    assertThat(Queries.answer(table, sql)).containsExactly("2|3");
    assertThat(filesRead(sql, QueryOptions.DEFAULT)).containsExactly(1L, 3L);
    assertThat(filesRead(sql, new QueryOptions(false, false))).containsExactly(4L, 4L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          WITH c AS (FROM t) SELECT (SELECT s.b FROM c WHERE id = 1) + (SELECT d FROM c WHERE id = 4); 5.50
          SELECT count(*) FROM t a LEFT JOIN t b ON a.id = b.id AND b.id = 1 WHERE b.id IS NULL; 3
          SELECT n FROM (SELECT id, row_number() OVER (ORDER BY id) n FROM t) WHERE id = 3; 3
          SELECT count(*) FROM (FROM t ORDER BY id LIMIT 2) WHERE id > 1; 1
          SELECT count(*) FROM t a WHERE NOT EXISTS (FROM t b WHERE b.id = a.id + 1 AND b.id < 4); 2
          SELECT count(*) FROM (SELECT DISTINCT ok FROM t LIMIT 2); 2
          SELECT count(*) FROM (FROM t LIMIT 2 OFFSET 3); 1
          SELECT count(*) FROM (FROM t LIMIT 50%); 2
          SELECT count(*) FROM (FROM t WHERE id % 4 = 1 LIMIT 1); 1
          SELECT count(*) FROM (FROM t UNION FROM t); 4
          SELECT count(s), max(s.b) FROM t; 4|40
          SELECT count(*) FROM t a POSITIONAL JOIN (FROM t WHERE id = 1); 4
          """)
  void aConditionOrLimitPrunesOnlyWhereItHoldsForTheScan(String sql, String expected) {
    assertThat(Queries.answer(table, sql)).containsExactly(expected);
  }

  @Test
  void aBareLimitOpensNoMoreFilesThanItNeeds() {
    assertThat(filesRead("SELECT id + 1 FROM t LIMIT 1 OFFSET 1", QueryOptions.DEFAULT))
        .containsExactly(2L);
  }

  @Test
  void aPredicateBecomesAFilter() {
    TableState state = Queries.state(table);

    assertThat(Queries.SESSION.filter("s.b < 5 OR lower(s.a) = 'x'", state, Progress.NONE).text())
        .isEqualTo("s.b < 5 OR (lower(s.a) = …)");
    assertThatThrownBy(() -> Queries.SESSION.filter("id = nope", state, Progress.NONE))
        .isInstanceOfSatisfying(
            QueryException.class, e -> assertThat(e.place()).contains(new Span(5, 9)));
  }
}
