package dev.icekeel.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.query.result.Row;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LargeRowsTest {
  private static final String LARGE =
      "SELECT range AS id, repeat('x', 200000) AS text, [{a: range, b: NULL}] AS nested, MAP {'k': 1.5} AS pairs FROM range(100)";

  @Test
  void aBatchIsSizedInBytes() {
    try (QueryResult result = Queries.run(LARGE);
        StoredRows stored = result.store(List.of(), Progress.NONE)) {
      assertThat(result.nextBatch(Progress.NONE)).hasSizeBetween(1, 20);
      assertThat(stored.rows(50, 50, Progress.NONE)).hasSizeBetween(1, 20);
    }
  }

  @Test
  void fetchedRowsCanBeReadAgainInAnyOrder() {
    try (QueryResult whole = Queries.run(LARGE);
        QueryResult result = Queries.run(LARGE)) {
      List<Row> expected = whole.next(1000, Progress.NONE);
      FetchedRows fetched = result.fetched();
      for (int first : new int[] {0, 57, 3, 99, 56, 0}) {
        List<Row> rows = fetched.rows(first, 500, Progress.NONE);
        assertThat(rows)
            .hasSizeBetween(1, 20)
            .isEqualTo(expected.subList(first, first + rows.size()));
      }
      assertThat(fetched.rows(100, 500, Progress.NONE)).isEmpty();
      assertThat(fetched.total()).hasValue(100);
    }
  }

  @Test
  void anErrorAfterManyRowsIsNotTakenForTheEnd() {
    try (QueryResult result =
        Queries.run(
            "SELECT CASE WHEN range = 900000 THEN error('late') ELSE repeat('x', 100) END FROM range(1000000)")) {
      assertThat(result.nextBatch(Progress.NONE)).isNotEmpty();
      assertThatThrownBy(() -> result.forEachRow(Progress.NONE, _ -> {}))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("Late");
    }
  }

  @Test
  void aQueryCanBeCancelledAfterItsFirstRows() {
    try (QueryResult result =
        Queries.run(
            "SELECT range FROM range(10000000000000) WHERE range < 1000000 OR hash(range) = 0")) {
      result.nextBatch(Progress.NONE);
      var seen = new AtomicLong();
      Progress cancelling =
          new Progress() {
            @Override
            public void report(String step, long done, long total) {}

            @Override
            public boolean isCancelled() {
              return seen.incrementAndGet() > 10;
            }
          };
      assertThatThrownBy(() -> result.next(2_000_000, cancelling))
          .isInstanceOf(CancellationException.class);
    }
  }
}
