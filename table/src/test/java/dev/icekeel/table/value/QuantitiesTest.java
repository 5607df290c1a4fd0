package dev.icekeel.table.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class QuantitiesTest {
  @Test
  void countsAreGroupedAsTheFormatterGroupsThem() {
    LongStream.concat(
            LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE),
            LongStream.iterate(1, power -> power * 10)
                .limit(19)
                .flatMap(power -> LongStream.of(power - 1, power, 1 - power, -power)))
        .forEach(
            count ->
                assertThat(Quantities.count(count))
                    .isEqualTo(String.format(Locale.ROOT, "%,d", count)));
  }
}
