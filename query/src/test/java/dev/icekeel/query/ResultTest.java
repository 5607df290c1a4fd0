package dev.icekeel.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Script;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          170141183460469231731687303715884105727; 170141183460469231731687303715884105727
          (-0.50)::DECIMAL(2,2); -0.50
          0.1::FLOAT; 0.1
          ['nan'::DOUBLE, '-inf', '-0.0', 1e300]; ["NaN", "-Infinity", -0.0, 1e+300]
          DATE '0011-03-05'; "0011-03-05"
          DATE '0001-01-01' - 1; "0000-12-31"
          DATE '12345-01-01'; "+12345-01-01"
          'infinity'::TIMESTAMP; "infinity"
          TIMESTAMPTZ '1500-01-01 01:00:00+01'; "1500-01-01T00:00:00+00:00"
          TIMESTAMP_NS '1969-12-31 23:59:59.999999999'; "1969-12-31T23:59:59.999999999"
          TIME '01:02:03'; "01:02:03"
          from_hex('00ff'); "00ff"
          from_hex('5c7834312220270a7e7f'); "5c7834312220270a7e7f"
          NULL::STRUCT(a INT); null
          'a"' || chr(10) || chr(0); "a\\"\\n\\u0000"
          {'a "b': [NULL, {'c': from_hex('01')}], 'order': NULL}; {"a \\"b": [null, {"c": "01"}], "order": null}
          MAP {DATE '2026-01-01': [1.50]}; {"2026-01-01": [1.50]}
          ['{"n": 12345678901234567890.10}'::JSON, NULL]; [{"n": 12345678901234567890.10}, null]
          {'v': [1, 2]::VARIANT}; {"v": [1, 2]}
          [1, 2]::INT[2]; [1, 2]
          'POINT(1 2)'::GEOMETRY; "POINT (1 2)"
          ['a'::ENUM('a', 'b)')]; ["a"]
          INTERVAL 2 DAY; "2 days"
          """)
  void aValueKeepsItsMeaningInJsonAndInSql(String expression, String json) {
    try (QueryResult result = Queries.run("SELECT " + expression)) {
      Cell cell = result.next(1, Progress.NONE).getFirst().get(0);

      assertThat(cell.json()).isEqualTo(json);
      try (QueryResult again =
          Queries.run("SELECT " + cell.sql(result.columns().getFirst().type()))) {
        assertThat(again.next(1, Progress.NONE).getFirst().get(0).json()).isEqualTo(json);
      }
    }
    List<String> names = IntStream.range(0, 70).mapToObj(i -> "f" + i).toList();
    String wide =
        names.stream()
            .map(name -> "'" + name + "': {'a \"b': v}")
            .collect(Collectors.joining(", ", "{", "}"));
    assertThat(
            Queries.lines(Queries.run("SELECT " + wide + " FROM (SELECT " + expression + " AS v)")))
        .containsExactly(
            names.stream()
                .map(name -> '"' + name + "\": {\"a \\\"b\": " + json + "}")
                .collect(Collectors.joining(", ", "{", "}")));
  }

  @Test
  void theFirstRowsComeWithoutTheRestBeingComputed() {
    try (QueryResult result = Queries.run("FROM range(1000000000000)")) {
      assertThat(Queries.lines(result.next(2, Progress.NONE))).containsExactly("0", "1");
      assertThat(Queries.lines(result.next(1, Progress.NONE))).containsExactly("2");
    }
  }

  @Test
  void storedRowsAreSortedAsValuesAndReadInAnyOrder() {
    try (QueryResult result = Queries.run("SELECT nullif(range, 5) a, 'x' a FROM range(300000)");
        StoredRows rows = result.store(List.of(new SortKey(0, true)), Progress.NONE)) {
      assertThat(rows.size()).isEqualTo(300_000);
      assertThat(Queries.lines(rows.rows(299_998, 10, Progress.NONE)))
          .containsExactly("0|x", "NULL|x");
      assertThat(Queries.lines(rows.rows(199_999, 2, Progress.NONE)))
          .containsExactly("100000|x", "99999|x");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 400_000})
  void anErrorAtAnyRowIsReportedAndNeverTakenForTheEnd(int row) {
    try (QueryResult result =
        Queries.run(
            "SELECT CASE WHEN range = " + row + " THEN error('boom') END FROM range(500000)")) {
      assertThatThrownBy(() -> result.next(1_000_000, Progress.NONE))
          .isInstanceOf(QueryException.class)
          .hasMessage("Boom");
      assertThatThrownBy(() -> result.next(1, Progress.NONE)).isInstanceOf(Refusal.class);
    }
  }

  @Test
  void cancellingStopsARunningQueryAndSparesTheSession() {
    var cancelled = new AtomicBoolean();
    var atFirstReport =
        new Progress() {
          @Override
          public void report(String step, long done, long total) {
            cancelled.set(true);
          }

          @Override
          public boolean isCancelled() {
            return cancelled.get();
          }
        };

    try (QueryResult endless =
        Queries.run("SELECT max(hash(range)) FROM range(1000000000000000)")) {
      assertThatThrownBy(() -> endless.next(1, atFirstReport))
          .isInstanceOf(CancellationException.class);
    }
    assertThat(Queries.lines(Queries.run("SELECT 1"))).containsExactly("1");
  }

  @Test
  void completionKnowsDuckDbsWords() {
    assertThat(Queries.SESSION.functions())
        .contains("date_trunc", "sum")
        .doesNotContain("read_csv", "+");
    assertThat(Queries.SESSION.keywords()).contains("QUALIFY");
  }

  @Test
  void aScriptSplitsOnlyAtItsOwnSemicolons() {
    String script =
        "-- a;\nselect ';', \";\" ;; select $x$;$x$ /* ; /* ; */ ; */, e'\\';';\n-- end";

    assertThat(Script.statements(script))
        .map(span -> span.of(script))
        .containsExactly("select ';', \";\"", "select $x$;$x$ /* ; /* ; */ ; */, e'\\';'");
  }
}
