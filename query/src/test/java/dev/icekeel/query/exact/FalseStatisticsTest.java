package dev.icekeel.query.exact;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.query.Export;
import dev.icekeel.query.Queries;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.RemoteTables;
import dev.icekeel.query.relation.FileCounts;
import dev.icekeel.query.result.CsvRows;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** For a longer search, set the system properties {@code firstSeed} and {@code seeds}. */
class FalseStatisticsTest {

  private static final QueryOptions UNPRUNED = new QueryOptions(false, false).fromStore();

  @TempDir Path folder;

  static LongStream seeds() {
    return RandomTablesTest.seeds();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomFalseFootersAndBoundsChangeNoAnswer(long seed) throws IOException {
    RandomTable model = RandomTable.write(folder, seed);
    var random = new Random(seed);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files.filter(path -> path.toString().endsWith(".parquet")).sorted().toList()) {
        Footers.edit(
            file, footer -> Footers.chunks(footer).forEach(chunk -> falsify(chunk, random)));
      }
    }
    Damage damage = Damage.to(model.table());
    for (Path manifest : damage.manifests()) {
      damage.editManifest(
          manifest, avro -> avro.records().forEach(entry -> falsify(entry, random)));
    }

    List<Row> rows = model.current().rows();
    List<Long> ids = rows.stream().map(row -> row.getLong("id")).sorted().toList();
    List<String> sorted = ids.stream().map(String::valueOf).toList();
    try (Answers answers = new Answers(model.table())) {
      assertThat(
              answers.cells("FROM t", true).stream()
                  .map(cells -> Cells.row(cells, model.current().schema().asStruct())))
          .containsExactlyInAnyOrderElementsOf(rows);
      assertThat(answers.lines("SELECT id FROM t GROUP BY id ORDER BY id", true)).isEqualTo(sorted);
      assertThat(answers.lines("SELECT id FROM t ORDER BY id DESC LIMIT 2", true))
          .isEqualTo(sorted.reversed().stream().limit(2).toList());
      assertThat(answers.lines("SELECT a.id FROM t a JOIN t b USING (id) ORDER BY 1", true))
          .isEqualTo(sorted);
      var conditions = new RandomConditions(model, model.current(), random);
      for (int i = 0; i < 6; i++) {
        Condition condition = conditions.next();
        assertThat(answers.lines("SELECT id FROM t AS r WHERE " + condition.sql(), i > 0))
            .as(condition.sql())
            .containsExactlyInAnyOrderElementsOf(
                rows.stream()
                    .filter(condition::keeps)
                    .map(row -> String.valueOf(row.get("id")))
                    .toList());
      }
    }
  }

  private static void falsify(ColumnMetaData chunk, Random random) {
    Statistics claims = chunk.getStatistics();
    if (claims == null) {
      return;
    }
    byte[] min = claims.getMin_value();
    byte[] max = claims.getMax_value();
    switch (random.nextInt(5)) {
      case 0 -> claims.setMax_value(min).setMax(min);
      case 1 -> claims.setMin_value(max).setMin(max);
      case 2 -> claims.setMin_value(max).setMin(max).setMax_value(min).setMax(min);
      case 3 -> claims.setNull_count(0);
      default -> {}
    }
    claims.setIs_min_value_exact(true).setIs_max_value_exact(true);
  }

  private static void falsify(GenericRecord entry, Random random) {
    var file = (GenericRecord) entry.get("data_file");
    switch (random.nextInt(4)) {
      case 0 -> file.put("upper_bounds", file.get("lower_bounds"));
      case 1 -> file.put("lower_bounds", file.get("upper_bounds"));
      case 2 -> file.put("null_value_counts", file.get("value_counts"));
      default -> {}
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      SELECT min(n), max(n), count(n), sum(n) FROM t; 10|300|3|330
      SELECT n FROM t ORDER BY n; 10,20,300
      SELECT n FROM t ORDER BY n DESC LIMIT 1; 300
      SELECT n FROM t ORDER BY n LIMIT 1 OFFSET 2; 300
      SELECT n, count(*) FROM t GROUP BY n ORDER BY n; 10|1,20|1,300|1
      SELECT n > 100 FROM t ORDER BY n; false,false,true
      SELECT n FROM t WHERE n < 100 ORDER BY n; 10,20
      SELECT n FROM t WHERE abs(n) > 100; 300
      SELECT n FROM t JOIN (VALUES (300), (301)) v(n) USING (n); 300
      SELECT a.n FROM t a JOIN t b USING (n) ORDER BY 1; 10,20,300
      SELECT n FROM t QUALIFY row_number() OVER (ORDER BY n DESC) = 1; 300
      """)
  void aFooterSuppliesNoValueEvenWhereTheManifestAgreesAndTheFileIsRemote(
      String sql, String expected) {
    TestTable table = numbers(10, 20, 300);
    Footers.setRange(pathOf(table), 0, 10, 20);
    Damage.to(table).setBounds(table.dataFiles().getFirst(), "n", 10L, 20L);

    assertThat(run(remote(table), sql).rows()).containsExactly(expected.split(",", -1));
  }

  @Test
  void aSkippedFileThatIsCheapIsSearchedAndNamed() {
    TestTable table = numbers(10, 300).append(row(5));
    DataFile file = table.dataFiles().getFirst();
    Damage.to(table).setBounds(file, "n", 10L, 20L);

    Outcome outcome = run(local(table), "FROM t WHERE n = 300");

    assertThat(outcome.rows()).containsExactly("300");
    assertThat(outcome.files()).isEqualTo(new FileCounts(0, 2, 2));
    assertThat(outcome.skippedMatches())
        .singleElement()
        .asString()
        .contains(FileNames.of(file.location()), "n = 300", "other engines");
    assertThat(run(local(table), "FROM t WHERE n = 5").skippedMatches()).isEmpty();
  }

  @Test
  void aRemoteFileIsSkippedUntilItsStatisticsAreFoundFalse() {
    TestTable table = numbers(10, 300).append(row(5));
    Damage.to(table).setBounds(table.dataFiles().getFirst(), "n", 10L, 20L);
    Table remote = remote(table);
    assertThat(run(remote, "FROM t WHERE n = 300").files()).isEqualTo(new FileCounts(0, 2, 0));

    remote.falseStatistics().foundIn(table.dataFiles().getFirst().location());

    assertThat(run(remote, "FROM t WHERE n = 300").rows()).containsExactly("300");
  }

  @Test
  void aRowGroupIsReadWhereItsFooterDisagreesWithTheManifest() {
    TestTable table = numbers(10, 20, 300);
    Footers.setRange(pathOf(table), 0, 10, 20);

    Outcome outcome = run(remote(table), "FROM t WHERE n = 300");

    assertThat(outcome.rows()).containsExactly("300");
    assertThat(outcome.skippedMatches()).singleElement().asString().contains("row group");
  }

  @Test
  void theBoundsOfUuidsSkipNothing() {
    String high = "c4000000-0000-4000-8000-000000000004";
    UUID low = UUID.fromString("12000000-0000-4000-8000-000000000001");
    UUID middle = UUID.fromString("3a000000-0000-4000-8000-000000000001");
    TestTable table =
        TestTable.in(folder).schema("u uuid").create().append(row(low.toString()), row(high));
    Damage.to(table).setBounds(table.dataFiles().getFirst(), "u", low, middle);

    assertThat(run(remote(table), "FROM t WHERE u = '" + high + "'").rows()).containsExactly(high);
  }

  @Test
  void boundsThatContradictThePartitionSkipNothing() {
    TestTable table =
        TestTable.in(folder).schema("n long").partitionBy("n").create().append(row(5));
    Damage.to(table).setBounds(table.dataFiles().getFirst(), "n", 7L, 7L);

    assertThat(run(remote(table), "FROM t WHERE n = 5").rows()).containsExactly("5");
  }

  @Test
  void impossibleCountsSkipNothing() {
    TestTable table = numbers(1, 2, 3);
    DataFile file = table.dataFiles().getFirst();
    Damage.to(table)
        .setMetric(file, "value_counts", "n", 1L)
        .setMetric(file, "null_value_counts", "n", 1L)
        .set(file, "lower_bounds", null)
        .set(file, "upper_bounds", null);

    assertThat(run(remote(table), "FROM t WHERE n = 2").rows()).containsExactly("2");
  }

  @Test
  void aRowGroupThatUndercountsItsRowsIsRefused() {
    TestTable table = numbers(1, 2, 3);
    Footers.edit(
        pathOf(table),
        footer ->
            Objects.requireNonNull(footer.setNum_rows(2).getRow_groups())
                .getFirst()
                .setNum_rows(2));

    assertThatThrownBy(() -> run(local(table), "SELECT count(*) FROM t"))
        .hasMessageContaining("counts of rows contradict");
  }

  @Test
  void onlyThePagesThatAreReadAreVerified() {
    TestTable table =
        TestTable.in(folder)
            .schema("n long")
            .create()
            .rowsPerGroup(100)
            .append(IntStream.range(0, 500).mapToObj(n -> row(n)).toList());
    Damage.flip(pathOf(table), table.dataFiles().getFirst().splitOffsets().get(3).intValue() - 1);

    assertThat(run(remote(table), "FROM t WHERE n = 150 OR n = 450 ORDER BY n").rows())
        .containsExactly("150", "450");
    assertThat(run(local(table), "FROM t LIMIT 150").rows()).hasSize(150);
    for (String sql : List.of("FROM t WHERE n = 250", "FROM t LIMIT 250")) {
      assertThatThrownBy(() -> run(remote(table), sql)).hasMessageContaining("checksum");
    }
    assertThatThrownBy(
            () ->
                Queries.SESSION.run(
                    "FROM t WHERE n = 150",
                    QueryScope.of(remote(table).now()),
                    UNPRUNED,
                    Progress.NONE))
        .hasMessageContaining("checksum");
  }

  @Test
  void aDeleteFileReachesTheFilesThatItsBoundsLeaveOut() {
    TestTable table = numbers(1, 2).append(row(3), row(4));
    List<DataFile> files = table.dataFiles();
    table.deletePositions(row -> row.getLong("n") % 2 == 1);
    DeleteFile delete = table.deleteFiles().getFirst();
    assertThat(table.deleteFiles()).hasSize(1);
    ByteBuffer path = ByteBuffer.wrap(files.getFirst().location().getBytes(StandardCharsets.UTF_8));
    Damage.to(table)
        .editEntry(
            delete,
            entry -> {
              var file = (GenericRecord) entry.get("data_file");
              for (String side : List.of("lower_bounds", "upper_bounds")) {
                var pair =
                    new org.apache.avro.generic.GenericData.Record(
                        file.getSchema()
                            .getField(side)
                            .schema()
                            .getTypes()
                            .getLast()
                            .getElementType());
                pair.put("key", MetadataColumns.DELETE_FILE_PATH.fieldId());
                pair.put("value", path.duplicate());
                file.put(side, List.of(pair));
              }
            });

    assertThat(run(local(table), "FROM t ORDER BY n").rows()).containsExactly("2", "4");
    assertThatThrownBy(() -> run(remote(table), "FROM t"))
        .hasMessageContainingAll(delete.location(), "bounds");
  }

  @Test
  void deleteFilesThatOnlyTheSummaryHasStopAQuery() {
    TestTable table = numbers(1, 2).deletePositions(row -> row.getLong("n") == 1);
    Damage.to(table)
        .editManifestList(
            list -> list.records().removeIf(manifest -> manifest.get("content").equals(1)));

    assertThatThrownBy(() -> run(local(table), "FROM t"))
        .hasMessageContaining("counts 1 delete file");
  }

  @Test
  void aSummaryThatOnlyMiscountsTheDeleteFilesDoesNot() {
    TestTable table = numbers(1, 2).deletePositions(row -> row.getLong("n") == 1);
    Damage.to(table)
        .editSnapshot(
            table.snapshotId(), json -> json.withObject("/summary").put("total-delete-files", "3"));

    assertThat(run(local(table), "FROM t").rows()).containsExactly("2");
  }

  @Test
  void anImpossibleSequenceNumberDoesNotDecideWhichRowsAreLive() {
    TestTable table = numbers(1, 2);
    DataFile file = table.dataFiles().getFirst();
    table.deleteEqual(List.of("n"), row(1));
    Damage.to(table).editEntry(file, entry -> entry.put("sequence_number", 99L));

    assertThatThrownBy(() -> run(local(table), "FROM t"))
        .hasMessageContaining("impossible sequence number 99");
  }

  @Test
  void aFileThatIsReplacedSpoilsAStreamAStoreAndAnExport(@TempDir Path elsewhere)
      throws IOException {
    TestTable table = numbers(1, 2);
    try (QueryResult result =
        Queries.SESSION.run(
            "FROM t", QueryScope.of(local(table).now()), QueryOptions.DEFAULT, Progress.NONE)) {
      Path copy = Files.copy(pathOf(table), elsewhere.resolve("copy"));
      Files.move(copy, pathOf(table), StandardCopyOption.REPLACE_EXISTING);

      assertThatThrownBy(() -> result.next(10, Progress.NONE)).hasMessageContaining("was replaced");
      assertThatThrownBy(() -> result.store(List.of(), Progress.NONE))
          .hasMessageContaining("was replaced");
      for (String name : List.of("out.csv", "out.parquet")) {
        var export = new Export(elsewhere.resolve(name), false, CsvRows.Formulas.KEEP);
        assertThatThrownBy(() -> result.export(export, List.of(), Progress.NONE))
            .hasMessageContaining("was replaced");
      }
      assertThat(elsewhere).isEmptyDirectory();
    }
  }

  private TestTable numbers(long... values) {
    return TestTable.in(folder)
        .schema("n long")
        .create()
        .append(LongStream.of(values).mapToObj(n -> row(n)).toList());
  }

  private static Path pathOf(TestTable table) {
    return table.pathOf(table.dataFiles().getFirst().location());
  }

  private static Table local(TestTable table) {
    return Queries.state(table).table();
  }

  private static Table remote(TestTable table) {
    return RemoteTables.of(local(table), new AtomicLong());
  }

  private record Outcome(List<String> rows, FileCounts files, List<String> skippedMatches) {}

  private static Outcome run(Table table, String sql) {
    QueryResult result =
        Queries.SESSION.run(
            sql, QueryScope.of(table.now()), QueryOptions.DEFAULT.fromStore(), Progress.NONE);
    return new Outcome(
        Queries.lines(result), result.scans().getFirst().files(), result.skippedMatches());
  }
}
