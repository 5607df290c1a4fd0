package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB builds a join's hash table on its second child, which must be the smaller. */
class JoinSidesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"id", "_file"})
  void aScanIsNotTakenToBeAsSmallAsWhatIsJoinedToIt(String column) throws IOException {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .create()
            .append(IntStream.range(0, 5000).mapToObj(id -> row(id)).toList())
            .append(IntStream.range(5000, 10_000).mapToObj(id -> row(id)).toList());
    if (column.equals("id")) {
      table.deletePositions(where("id", 7));
    }

    for (String join :
        List.of(
            "range(500) LEFT JOIN t",
            "t RIGHT JOIN range(500)",
            "range(500) JOIN t",
            "t JOIN range(500)")) {
      String sql =
          "EXPLAIN (FORMAT json) SELECT max(" + column + ") FROM " + join + " ON id = range";
      String plan = Queries.answer(table, sql).getFirst();
      JsonNode step = new ObjectMapper().readTree(plan.substring(plan.indexOf('['))).get(0);
      while (step.get("children").size() == 1) {
        step = step.get("children").get(0);
      }
      assertThat(step.get("children").get(1).toString())
          .as(join)
          .contains("RANGE")
          .doesNotContain("PARQUET");
    }
  }

  @Test
  void tablesThatAreNamedInAnyOrderAreJoinedWithoutACrossProduct() {
    TestTable table =
        TestTable.in(folder)
            .schema("x int, y int")
            .create()
            .append(IntStream.range(0, 5000).mapToObj(id -> row(id, id)).toList());
    String query = "SELECT count(*) FROM t a, t b, t c WHERE a.x = c.x AND b.y = c.y";
    assertThat(Queries.answer(table, "EXPLAIN (FORMAT json) " + query).getFirst())
        .contains("HASH_JOIN")
        .doesNotContain("CROSS_PRODUCT");
    assertThat(Queries.answer(table, query)).containsExactly("5000");
  }
}
