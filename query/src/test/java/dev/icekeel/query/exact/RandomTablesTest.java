package dev.icekeel.query.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.RandomTable;
import dev.icekeel.sample.Row;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For a longer search, set the system properties {@code firstSeed} and {@code seeds}. */
class RandomTablesTest {
  private static final int CONDITIONS = Integer.getInteger("conditions", 3);

  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.iterate(Long.getLong("firstSeed", 0), seed -> seed + 1)
        .limit(Long.getLong("seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everySnapshotAnswersAsTheModelDoesPrunedOrNot(long seed) {
    RandomTable table = RandomTable.write(folder, seed);
    Random random = new Random(seed);
    try (Answers answers = new Answers(table.table())) {
      for (RandomTable.Version version : table.versions()) {
        verify(
            answers,
            "t AS r AT (VERSION => " + version.snapshotId() + ")",
            version,
            new RandomConditions(table, version, random));
      }
      verify(
          answers, "t AS r", table.current(), new RandomConditions(table, table.current(), random));
    }
  }

  private static void verify(
      Answers answers, String relation, RandomTable.Version version, RandomConditions conditions) {
    List<Row> all =
        answers.cells("SELECT * FROM " + relation, true).stream()
            .map(cells -> Cells.row(cells, version.schema().asStruct()))
            .toList();
    assertThat(all)
        .as("%s with %s", relation, version.schema().asStruct())
        .containsExactlyInAnyOrderElementsOf(version.rows());
    assertThat(answers.lines("SELECT count(*) FROM " + relation, true))
        .as(relation)
        .containsExactly(Integer.toString(version.rows().size()));
    for (int i = 0; i < CONDITIONS; i++) {
      Condition condition = conditions.next();
      String sql = "SELECT id FROM " + relation + " WHERE " + condition.sql();
      // An unpruned scan is the same whatever the predicate, so one for each snapshot is enough.
      assertThat(i == 0 ? answers.of(sql) : answers.lines(sql, true))
          .as(sql)
          .containsExactlyInAnyOrderElementsOf(
              version.rows().stream()
                  .filter(condition::keeps)
                  .map(row -> String.valueOf(row.get("id")))
                  .toList());
    }
  }
}
