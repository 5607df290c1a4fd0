package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtOptionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"#1", "'#1'", "1 February 2026", "\"2026-02-01\"", "TIMESTAMP '2026-02-01 00:00'"})
  void takesAPointAsItIsPasted(String point) {
    assertThat(countAt(point).out().lines()).containsExactly("n", "5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1769904000", "1769904000000"})
  void spellsOutANumberThatLooksLikeATime(String number) {
    assertThat(countAt(number).err())
        .contains("has no snapshot", "write it as 2026-02-01T00:00:00Z");
  }

  @Test
  void countsBeforeTheCommandToo() {
    Run run =
        icekeel(
            "--at",
            "#1",
            "--table=shop.products",
            "sql",
            "@sample",
            "select count(*) n from t",
            "--format=csv");

    assertThat(run.out().lines()).containsExactly("n", "5");
  }

  private static Run countAt(String point) {
    return icekeel(
        "sql",
        "@sample",
        "--table=shop.products",
        "select count(*) n from t",
        "--format=csv",
        "--at",
        point);
  }
}
