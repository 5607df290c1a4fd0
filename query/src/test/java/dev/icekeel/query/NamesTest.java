package dev.icekeel.query;

import static dev.icekeel.query.Queries.answer;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.TableState;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  @TempDir static Path lake;
  private static TestTable orders;

  @BeforeAll
  static void create() {
    orders =
        TestTable.in(lake.resolve("shop/orders"))
            .schema("id int not null, status string, old int")
            .create()
            .at("2026-03-01T00:00:00Z")
            .append(row(1, "new", 0))
            .tag("first")
            .alter(
                s ->
                    s.renameColumn("status", "state")
                        .deleteColumn("old")
                        .addColumn("note", Types.StringType.get()))
            .at("2026-04-01T00:00:00Z")
            .append(row(2, "paid", "gift"), row(3, "paid", null));
    TestTable.in(lake.resolve("shop/archive/events"))
        .schema("id int, kind string")
        .create()
        .append(row(2, "buy"));
  }

  private static List<String> inCatalog(String sql, AsOf at) {
    try (Source source = Source.open(SourceSpec.of(lake.toString()), Progress.NONE)) {
      TableState state = source.load(TableName.parse("shop.orders"), Progress.NONE).table().at(at);
      return Queries.lines(
          Queries.SESSION.run(
              sql, QueryScope.of(source, state), QueryOptions.DEFAULT, Progress.NONE));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t AT (VERSION => 'first')",
        "t AT (VERSION => ID)",
        "t x AT (version => 'ID')",
        "t AT (VERSION => 'first') AS x",
        "t AT (TIMESTAMP => '2026-03-15')",
        "t AT (TIMESTAMP => TIMESTAMPTZ '2026-04-01 00:30:00+01')",
        "t AT (VERSION => (SELECT arg_min(snapshot_id, committed_at) FROM \"t$snapshots\"))",
        "t VERSION AS OF ID",
        "t FOR VERSION AS OF 'first' x",
        "t FOR SYSTEM_VERSION AS OF ID WHERE true",
        "t TIMESTAMP AS OF '2026-03-15 00:00:00'",
        "t FOR TIMESTAMP AS OF TIMESTAMP '2026-03-15 00:00:00 UTC' AS x",
        "t FOR SYSTEM_TIME AS OF DATE '2026-03-16' - INTERVAL 1 DAY x",
      })
  void everySpellingOfTimeTravelWorks(String from) {
    String id = orders.snapshotIds().getFirst().toString();

    assertThat(answer(orders, "SELECT * FROM " + from.replace("ID", id)))
        .containsExactly("1|new|0");
  }

  @Test
  void snapshotsMeetInOneQuery() {
    assertThat(
            answer(
                orders,
                "SELECT id FROM t EXCEPT SELECT id FROM t AT (VERSION => 'first') ORDER BY 1"))
        .containsExactly("2", "3");
  }

  @Test
  void onlyTheOpenTableFollowsTheSelectedSnapshot() {
    assertThat(
            inCatalog(
                "SELECT (SELECT count(*) FROM t), (SELECT count(*) FROM ORDERS), (SELECT count(*) FROM t.files), (SELECT count(*) FROM shop.orders)",
                new AsOf.Ref("first")))
        .containsExactly("1|1|1|3");
  }

  @Test
  void tablesOfACatalogJoin() {
    assertThat(
            inCatalog(
                "SELECT shop.orders.state, e.kind, f.record_count FROM shop.orders JOIN shop.archive.events e USING (id), \"shop.archive\".\"events$files\" f",
                AsOf.NOW))
        .containsExactly("paid|buy|1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "archive.events",
        "\"archive.events\"",
        "events",
        "shop.shop.orders",
        "backup.orders.files",
        "backup.t.files"
      })
  void aNameNeverFallsToAnotherNamespace(String name) {
    assertThatThrownBy(() -> inCatalog("FROM " + name, AsOf.NOW))
        .hasMessageContaining("There is no table");
  }

  @Test
  void aQueryMayGiveTheCatalogOneNameButNotTwo() {
    assertThat(inCatalog("SELECT count(*) FROM prod.shop.orders, PROD.shop.orders.files", AsOf.NOW))
        .containsExactly("6");
    assertThatThrownBy(
            () -> inCatalog("FROM prod.shop.orders EXCEPT FROM dev.shop.orders", AsOf.NOW))
        .hasMessageContainingAll("two catalogs", "prod", "dev");
  }

  @Test
  void aCteHidesTheTableOnlyWhereItIsInScope() {
    assertThat(
            answer(
                orders,
                "WITH t AS (FROM t WHERE id > 1), u AS (FROM t WHERE id < 3) SELECT id FROM u"))
        .containsExactly("2");
    assertThat(answer(orders, "SELECT (WITH T AS (SELECT 7) FROM t), count(*) FROM t"))
        .containsExactly("7|3");
    assertThat(
            answer(
                orders,
                "WITH RECURSIVE t AS (SELECT max(id) n FROM t UNION ALL SELECT n + 1 FROM t WHERE n < 4) FROM t ORDER BY n"))
        .containsExactly("3", "4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT * FROM t WHERE _pos = 1;                                3|paid|NULL
          FROM t WHERE _pos = 1;                                         3|paid|NULL
          SELECT x.*, _POS FROM t x WHERE id = 3;                        3|paid|NULL|1
          SELECT * EXCLUDE note, _spec_id FROM t WHERE id = 3;           3|paid|0
          SELECT * EXCLUDE (note) REPLACE (_pos AS id) FROM t WHERE id = 3; 1|paid
          SELECT count(COLUMNS(*)), max(_pos) FROM t ORDER BY ALL;       3|3|1|1
          SELECT * FROM t a JOIN t b USING (id) WHERE a._pos * b._pos = 1; 3|paid|NULL|paid|NULL
          SELECT count(DISTINCT _file), count(_partition), count(_row_id) FROM t; 2|0|0
          """)
  void metadataColumnsAreThereOnlyWhenNamed(String sql, String expected) {
    assertThat(answer(orders, sql)).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT 'é', note FROM t AT (VERSION => 'first');  note;   did not exist yet at snapshot #1
          SELECT t.note FROM t AT (VERSION => 'first');     t.note; added just before snapshot #2
          FROM t AT (VERSION => 'first') WHERE state = '';  state;  is called status at snapshot #1
          SELECT old FROM t;                                old;    has been dropped
          /* 氷 */ SELECT * FROM t JOIN nowhere ON true;     nowhere; There is no table nowhere
          FROM "t$nothing";                                 "t$nothing"; "t$snapshots"
          FROM t.branch_audit;                              t.branch_audit; AT (VERSION
          FROM iceberg_snapshots('x');                      iceberg_snapshots('x'); "t$snapshots"
          FROM t AT (VERSION => 5);                         5;      has no snapshot 5
          FROM t AT (VERSION => NULL);                      NULL;   not NULL
          WITH c AS (FROM t) FROM c AT (VERSION => 5);      AT (VERSION => 5); not of a CTE
          FROM t AT (VERSION => 'first') WHERE WHERE;       WHERE;  Syntax error
          SELECT state::INT FROM t WHERE id = 1;            ::INT;  Could not convert string 'new'
          """)
  void aMistakeIsExplainedAtItsPlace(String sql, String place, String message) {
    assertThatThrownBy(() -> answer(orders, sql))
        .isInstanceOfSatisfying(
            QueryException.class,
            e -> assertThat(e.place().map(span -> span.of(sql))).contains(place))
        .hasMessageContaining(message)
        .hasMessageNotContaining("icekeel_");
  }

  @Test
  void describeTellsWhichColumnsAreRequired() {
    assertThat(answer(orders, "SELECT column_name, \"null\" FROM (DESCRIBE t)"))
        .containsExactly("id|NO", "state|YES", "note|YES");
  }

  @Test
  void aPivotTakesItsColumnsFromTheRows() {
    try (QueryResult result =
        Queries.run(orders, "PIVOT (SELECT state FROM t) ON state USING count(*)")) {
      assertThat(result.columns())
          .extracting(column -> column.name())
          .containsExactly("new", "paid");
      assertThat(Queries.lines(result)).containsExactly("1|2");
    }
  }

  @Test
  void theTimeZoneLastsForTheSessionAndChangesNoStoredValue(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder)
            .schema("a timestamptz, b timestamp, c timestamptz_ns")
            .partitionBy("c")
            .formatVersion(3)
            .create()
            .append(
                row(
                    "2026-01-01T00:00:00Z",
                    "2026-01-01T00:00:00",
                    "2026-01-01T00:00:00.000000001Z"));
    try (var session = new QuerySession()) {
      QueryScope scope = QueryScope.of(Queries.state(table));
      session.run("SET TIME ZONE 'Asia/Tokyo'", scope, QueryOptions.DEFAULT, Progress.NONE).close();

      assertThat(
              Queries.lines(
                  session.run(
                      "SELECT *, _partition.c = c FROM t",
                      scope,
                      QueryOptions.DEFAULT,
                      Progress.NONE)))
          .containsExactly(
              "2026-01-01 09:00:00+09|2026-01-01 00:00:00|2026-01-01 09:00:00.000000001+09|true");
    }
  }
}
