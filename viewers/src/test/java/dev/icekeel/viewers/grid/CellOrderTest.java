package dev.icekeel.viewers.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.result.Cell;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CellOrderTest {
  private static void assertAscending(Cell.Kind kind, String... values) {
    List<Cell> ascending =
        Stream.of(values).<Cell>map(value -> new Cell.Scalar(kind, value)).toList();
    assertThat(ascending.reversed().stream().sorted(CellOrder::compare))
        .containsExactlyElementsOf(ascending);
  }

  @Test
  void numbersEndInNaN() {
    assertAscending(
        Cell.Kind.NUMBER,
        "-Infinity",
        "-1e+30",
        "-0.5",
        "2",
        "10",
        "9007199254740992",
        "9007199254740993",
        "Infinity",
        "NaN");
  }

  @Test
  void datesGoByYearWhateverItsLength() {
    assertAscending(
        Cell.Kind.TEMPORAL,
        "-infinity",
        "0044-03-15 (BC)",
        "0001-01-01 (BC)",
        "1969-12-31",
        "9999-12-31",
        "10000-01-01",
        "infinity");
  }

  @Test
  void textGoesByCodePoint() {
    assertAscending(Cell.Kind.TEXT, "", "Z", "a", "ﬁ", "😀");
  }
}
