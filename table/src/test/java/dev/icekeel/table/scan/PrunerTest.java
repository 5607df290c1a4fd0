package dev.icekeel.table.scan;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.TableState;
import dev.icekeel.table.Tables;
import dev.icekeel.table.scan.Filter.Operator;
import dev.icekeel.table.scan.Verdict.Reason;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrunerTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"n", "bucket(4, n)", "truncate(10, n)", "truncate(1, s)"})
  void keepsExactlyTheFilesThatIcebergJavaPlans(String partitioning) throws IOException {
    var random = new Random(partitioning.hashCode());
    TestTable written =
        TestTable.in(folder).schema("n long, s string").partitionBy(partitioning).create();
    for (int commit = 0; commit < 3; commit++) {
      written.append(
          Stream.generate(
                  () ->
                      row(
                          random.nextInt(8) == 0 ? null : random.nextLong(-30, 30),
                          Integer.toString(random.nextInt(60), 4)))
              .limit(6)
              .toList());
    }
    TableState state = Tables.open(written).now();
    for (int i = 0; i < 60; i++) {
      long n = random.nextLong(-32, 32);
      String s = Integer.toString(random.nextInt(16), 4);
      Map<Filter, Expression> cases =
          Map.of(
              term(1, Operator.IN, new Value.Integral(n)), Expressions.equal("n", n),
              term(1, Operator.LESS, new Value.Integral(n)), Expressions.lessThan("n", n),
              term(1, Operator.GREATER, new Value.Integral(n)), Expressions.greaterThan("n", n),
              term(1, Operator.AT_MOST, new Value.Integral(n)), Expressions.lessThanOrEqual("n", n),
              term(1, Operator.IS_NULL), Expressions.isNull("n"),
              term(2, Operator.AT_LEAST, new Value.Text(s)), Expressions.greaterThanOrEqual("s", s),
              term(2, Operator.STARTS_WITH, new Value.Text(s)), Expressions.startsWith("s", s));
      for (var each : cases.entrySet()) {
        List<String> expected = new ArrayList<>();
        try (var tasks = written.iceberg().newScan().filter(each.getValue()).planFiles()) {
          tasks.forEach(task -> expected.add(task.file().location()));
        }
        assertThat(ScanPlan.of(state, each.getKey(), Progress.NONE).tasks())
            .as(each.getValue().toString())
            .extracting(task -> task.data().file().path())
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  @Test
  void nanIsAboveEveryNumberAndNegativeZeroEqualsZero() {
    TestTable written =
        TestTable.in(folder).schema("x double").create().append(row(Double.NaN), row(-0.0));

    assertThat(reason(written, term(1, Operator.GREATER, new Value.Float64(100))))
        .isEqualTo(Reason.MAYBE_NAN);
    assertThat(reason(written, term(1, Operator.IN, new Value.Float64(0.0))))
        .isEqualTo(Reason.OVERLAP);
    assertThat(reason(written, term(1, Operator.LESS, new Value.Float64(0.0))))
        .isEqualTo(Reason.STATISTICS);
  }

  @Test
  void invertedBoundsAndAbsentCountsRuleNothingOut() {
    TestTable written = TestTable.in(folder).schema("id long").create().append(row(5));
    Damage.to(written)
        .setBounds(written.dataFiles().getFirst(), "id", 9L, 1L)
        .setMetric(written.dataFiles().getFirst(), "null_value_counts", "id", null);

    assertThat(reason(written, term(1, Operator.IN, new Value.Integral(5))))
        .isEqualTo(Reason.INVALID_BOUND);
    assertThat(reason(written, term(1, Operator.IS_NULL))).isEqualTo(Reason.NO_STATISTICS);
  }

  @Test
  void theLowestIntegerIsFoundThoughItsTruncationOverflows() {
    TestTable written =
        TestTable.in(folder)
            .schema("n int")
            .partitionBy("truncate(10, n)")
            .create()
            .append(row(Integer.MIN_VALUE));

    assertThat(
            ScanPlan.of(
                    Tables.open(written).now(),
                    term(1, Operator.LESS, new Value.Integral(0)),
                    Progress.NONE)
                .tasks())
        .hasSize(1);
  }

  @Test
  void aTimeBeforeMidnightSkipsThatDaysManifest() {
    TestTable written =
        TestTable.in(folder)
            .schema("at timestamp")
            .partitionBy("day(at)")
            .create()
            .append(row("1970-01-03T00:00:00"));
    var midnight = new Value.Timestamp(2 * 86_400_000_000L, false, false);

    assertThat(
            ScanPlan.of(Tables.open(written).now(), term(1, Operator.LESS, midnight), Progress.NONE)
                .skippedManifests())
        .isEqualTo(1);
    assertThat(reason(written, term(1, Operator.AT_MOST, midnight))).isEqualTo(Reason.OVERLAP);
  }

  @Test
  void saysWhenABoundWasCutOrAConditionIsOpaque() {
    TestTable written =
        TestTable.in(folder).schema("url string").create().append(row("https://example.org/a"));

    assertThat(reason(written, term(1, Operator.IN, new Value.Text("https://example.org/b"))))
        .isEqualTo(Reason.TRUNCATED_BOUND);
    assertThat(
            reason(
                written,
                new Filter.Any(
                    List.of(term(1, Operator.IS_NULL), new Filter.Opaque("length(url) = 3")))))
        .isEqualTo(Reason.OPAQUE);
  }

  private static Filter term(int fieldId, Operator operator, Value... values) {
    return new Filter.Term(fieldId, "c" + fieldId, operator, List.of(values));
  }

  private static Reason reason(TestTable written, Filter filter) {
    TableState state = Tables.open(written).now();
    return new Pruner(state, filter)
        .judge(ScanPlan.of(state, Filter.none(), Progress.NONE).tasks().getFirst().data().file())
        .reason();
  }
}
