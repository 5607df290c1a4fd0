package dev.icekeel.app.catalogs;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.app.cli.Run;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.Export;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.ready.ReadyQuery;
import dev.icekeel.query.result.CsvRows;
import dev.icekeel.query.result.Row;
import dev.icekeel.query.result.SortKey;
import dev.icekeel.query.trino.TrinoLiterals;
import dev.icekeel.query.trino.TrinoQuery;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Against the real Trino of {@code .ci/trino}, which shares a catalog and a bucket with Icekeel.
 */
@Timeout(600)
class TrinoTest {
  private static final List<Long> snapshots = new ArrayList<>();
  @TempDir static Path folder;

  @BeforeAll
  static void serveATable() throws Exception {
    Servers.trino();
    TestTable table =
        TestTable.in(folder.resolve("warehouse/things"))
            .schema(
                "id long not null, town string, ok boolean, f float, d double, price decimal(9,2), day date, clock time, local timestamp, placed timestamptz, u uuid, b binary, s struct<x int, seen timestamptz>, l list<date>")
            .recordedAt("s3://trino/warehouse/things")
            .create()
            .append(
                row(
                    1,
                    "Zürich \"x\"",
                    true,
                    0.1f,
                    1e21,
                    "-0.05",
                    "1500-02-28",
                    "23:59:59.000001",
                    "2026-03-29T02:30:00.123456",
                    "2026-10-25T00:30:00Z",
                    "f79c3e09-677c-4bbd-a479-3f349cb785e7",
                    "00ff",
                    row(1, "2026-10-25T01:30:00.000001Z"),
                    Arrays.asList("1500-01-01", null)),
                row(
                    2,
                    "",
                    false,
                    Float.NaN,
                    Double.NEGATIVE_INFINITY,
                    "0",
                    null,
                    null,
                    null,
                    null,
                    null,
                    "",
                    row(null, null),
                    List.of()))
            .deletePositions(where("id", 2))
            .append(
                row(
                    3, null, null, null, null, null, null, null, null, null, null, null, null,
                    null));
    snapshots.addAll(table.snapshotIds());
    Aws.upload(new ServedLake(folder, "trino", List.of()));
    PgLake.execute(
        "postgres", "DROP DATABASE IF EXISTS trino WITH (FORCE)", "CREATE DATABASE trino");
    PgLake.execute(
        "trino",
        "CREATE TABLE iceberg_tables (catalog_name text, table_namespace text, table_name text, metadata_location text, previous_metadata_location text)",
        "CREATE TABLE iceberg_namespace_properties (catalog_name text, namespace text, property_key text, property_value text)",
        "INSERT INTO iceberg_tables VALUES ('lake', 'shop', 'things', 's3://trino/warehouse/things/metadata/"
            + table.metadataFile().getFileName()
            + "', NULL)");
  }

  private static SourceSpec spec() {
    return SourceSpec.of("postgresql://" + Servers.USER + "@" + Servers.postgres() + "/trino")
        .withProperties(
            Map.of(
                "jdbc.password",
                Servers.PASSWORD,
                "s3.endpoint",
                Servers.s3().toString(),
                "s3.access-key-id",
                Servers.USER,
                "s3.secret-access-key",
                Servers.PASSWORD,
                "trino.uri",
                Servers.trino(),
                "trino.catalog",
                "lake"));
  }

  private static Run sql(String engine, String sql, Object... more) {
    List<Object> arguments =
        new ArrayList<>(
            List.of("sql", spec().source(), sql, "--engine", engine, "--format", "csv"));
    spec()
        .properties()
        .forEach((key, value) -> arguments.addAll(List.of("--set", key + "=" + value)));
    arguments.addAll(List.of(more));
    return Run.icekeel(arguments.toArray());
  }

  private static List<String> onTrino(String sql, Object... more) {
    Run run = sql("trino", sql, more);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.out().lines().skip(1).toList();
  }

  @Test
  void bothEnginesGiveTheSameRowsAtTwoSnapshotsInAnyTimeZone() {
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Zurich"));
    try {
      for (long snapshot : List.of(snapshots.getFirst(), snapshots.getLast())) {
        String query = "select * from t order by id desc";
        Run there = sql("trino", query, "--at", snapshot);
        assertThat(there.out())
            .as(there.err())
            .hasLineCount(3)
            .isEqualTo(sql("duckdb", query, "--at", snapshot).out());
        assertThat(there.out()).contains(snapshot == snapshots.getFirst() ? "\n2," : "\n3,");
      }
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void thePinHoldsInsideWithAndYieldsToAVersionOfTheQuerysOwn() {
    assertThat(
            onTrino(
                "with later as (select id from t for version as of "
                    + snapshots.getLast()
                    + ") -- t\nselect id from later except select id from things",
                "--at",
                snapshots.getFirst()))
        .containsExactly("3");
    assertThat(
            onTrino(
                "with things as (select id from things where id > 1) select id from things",
                "--at",
                snapshots.getFirst()))
        .containsExactly("2");
    assertThat(
            onTrino(
                "with function twice(x bigint) returns bigint return 2 * x select max(twice(id)) from t",
                "--at",
                snapshots.getFirst()))
        .containsExactly("4");
    assertThat(onTrino("select count(*) from \"t$snapshots\"")).containsExactly("3");
    assertThat(onTrino("describe t").getFirst()).startsWith("id,bigint");
    assertThat(onTrino("explain select * from t")).isNotEmpty();
  }

  @Test
  void valuesThatNoTableHoldsArriveExactly() {
    assertThat(
            onTrino(
                "select map(array[date '2026-01-02'], array[array[x'ff', null]]), cast(row(1.50, 'a', null) as row(\"my, field\" decimal(3,2), date varchar(3), r row(x double))), row(1, nan()), null, timestamp '2026-07-01 12:00:00 Europe/Zurich', timestamp '2026-01-01 00:00:00.123456789012', interval '2' day, 1 a, 2 a"))
        .containsExactly(
            "\"{\"\"2026-01-02\"\": [\"\"ff\"\", null]}\",\"{\"\"my, field\"\": 1.50, \"\"date\"\": \"\"a\"\", \"\"r\"\": null}\",\"{\"\"field0\"\": 1, \"\"field1\"\": \"\"NaN\"\"}\",,2026-07-01T10:00:00+00:00,2026-01-01 00:00:00.123456789012,2 00:00:00.000,1,2");
  }

  @Test
  void aLongResultKeepsItsOrderAndAnErrorIsMarkedWhereItWasTyped() {
    assertThat(
            onTrino(
                    "select n, array[date '2026-01-01'] from unnest(sequence(1, 9000)) s(n) order by n desc")
                .stream()
                .map(line -> Integer.valueOf(line.substring(0, line.indexOf(',')))))
        .hasSize(9000)
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(sql("trino", "select nope from t").err())
        .contains("'nope' cannot be resolved", "\n         ^^^^");
  }

  @Test
  void aQueryRunsInAReadOnlyTransactionAndCancellingStopsItOnTheServer() {
    String mark = "m" + System.nanoTime();
    var running = new AtomicBoolean();
    var cancelling =
        new Progress() {
          @Override
          public void report(String step, long done, long total) {
            running.compareAndSet(false, step.equals("Running on Trino") && done + total > 0);
          }

          @Override
          public boolean isCancelled() {
            return running.get();
          }
        };
    try (var session = new QuerySession();
        Source source = Source.open(spec(), Progress.NONE)) {
      var endless =
          new TrinoQuery(
              "select max(xxhash64(to_big_endian_64(sequential_number))) "
                  + mark
                  + " from table(sequence(1, 900000000000))",
              source);
      assertThatThrownBy(
              () -> {
                try (QueryResult result = session.run(endless, cancelling)) {
                  result.next(1, cancelling);
                }
              })
          .isInstanceOf(CancellationException.class);
    }
    String queries = " from system.runtime.queries where source = 'icekeel' and query like ";
    while (!onTrino("select state" + queries + "'select max%" + mark + "%'")
        .equals(List.of("FAILED"))) {
      Thread.onSpinWait();
    }
    assertThat(onTrino("select distinct query" + queries + "'START%'"))
        .singleElement()
        .asString()
        .contains("READ ONLY");
  }

  @Test
  void aResultIsSortedExportedAndFilteredByItsOwnCells(@TempDir Path out) {
    try (var session = new QuerySession();
        Source source = Source.open(spec(), Progress.NONE)) {
      LoadedTable table = source.loadSelected(Progress.NONE);
      var query =
          new TrinoQuery(
              "select id, f, d, day, clock, local, placed, u, b from t order by id",
              table,
              table.table().now());
      try (QueryResult result = session.run(query, Progress.NONE)) {
        Row first = result.next(1, Progress.NONE).getFirst();
        assertThat(
                result
                    .store(List.of(new SortKey(0, true)), Progress.NONE)
                    .rows(0, 9, Progress.NONE))
            .extracting(row -> row.get(0).text())
            .containsExactly("3", "1");
        assertThat(result.next(9, Progress.NONE)).hasSize(1);
        assertThat(
                result
                    .export(
                        new Export(out.resolve("rows.parquet"), false, CsvRows.Formulas.KEEP),
                        List.of(),
                        Progress.NONE)
                    .rows())
            .isEqualTo(2);
        String condition =
            IntStream.range(0, result.columns().size())
                .mapToObj(
                    i ->
                        result.columns().get(i).name()
                            + " = "
                            + first.get(i).sql(result.columns().get(i).type()))
                .collect(Collectors.joining(" and "));
        assertThat(onTrino("select id from t where " + TrinoLiterals.in(condition)))
            .containsExactly("1");
      }
      assertThat(onTrino(ReadyQuery.TRINO.of(table, table.table().now().snapshot().orElseThrow())))
          .hasSize(2);
    }
  }
}
