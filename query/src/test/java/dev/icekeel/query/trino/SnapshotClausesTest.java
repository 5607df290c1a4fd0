package dev.icekeel.query.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Tokens;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SnapshotClausesTest {
  private static final String PIN = "\"t\" AS (SELECT * FROM old)";

  @Test
  void aQueryNamedAfterTheTableStillReadsTheSnapshot() {
    assertThat(pinned("with t as (select * from t) select * from t"))
        .isEqualTo("with t as ( WITH " + PIN + " select * from t) select * from t");
    assertThat(
            pinned(
                "with a(x) as (with b as (select 1) select * from t), t as (select 2), c as (select * from t) select 3"))
        .isEqualTo(
            "with a(x) as (with "
                + PIN
                + ", b as (select 1) select * from t), t as (select 2), c as (select * from t) select 3");
  }

  @Test
  void aRecursiveQueryMeansItself() {
    String sql =
        "with recursive t(n) as (values 1 union all select n + 1 from t where n < 3) select * from t";
    assertThat(pinned(sql)).isEqualTo(sql);
  }

  @Test
  void thePinFollowsInlineFunctions() {
    String function = "with function f(x timestamp with time zone) returns int return 1 ";
    assertThat(pinned(function + "select * from t"))
        .isEqualTo(function + " WITH " + PIN + " select * from t");
    assertThat(pinned("with function as (select 1) select * from t"))
        .startsWith("with " + PIN + ", function as");
  }

  private static String pinned(String sql) {
    var tokens = new Tokens(sql);
    var pins = new SnapshotClauses(tokens);
    IntStream.range(0, tokens.size())
        .filter(i -> tokens.spell(i, "from", "t"))
        .forEach(i -> pins.add(i + 1, 0));
    return Rewrite.of(sql).with(pins.edits("old")).text();
  }
}
