package dev.icekeel.diagnose.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.Value;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueAxisTest {
  private static double placeOfMiddle(Value low, Value middle, Value high) {
    return new ValueAxis(Stream.of(Range.between(low, middle), Range.between(middle, high)))
        .place(middle);
  }

  @Test
  void numbersAreToScale() {
    assertThat(
            placeOfMiddle(new Value.Integral(-10), new Value.Integral(0), new Value.Integral(30)))
        .isEqualTo(0.25);
  }

  @Test
  void whatHasNoUsableDistanceIsSpacedEvenly() {
    long id = 1L << 62;
    assertThat(
            placeOfMiddle(
                new Value.Integral(id), new Value.Integral(id + 1), new Value.Integral(id + 9)))
        .isEqualTo(0.5);
    assertThat(
            placeOfMiddle(
                new Value.Float64(0),
                new Value.Float64(1),
                new Value.Float64(Double.POSITIVE_INFINITY)))
        .isEqualTo(0.5);
    assertThat(
            placeOfMiddle(
                new Value.Text("customer-a"),
                new Value.Text("customer-b"),
                new Value.Text("customer-z")))
        .isEqualTo(0.5);
  }
}
