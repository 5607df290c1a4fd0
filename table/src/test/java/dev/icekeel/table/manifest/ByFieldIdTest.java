package dev.icekeel.table.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByFieldIdTest {
  @Test
  void answersAsAHashTableThatKeepsTheFirstOfEachId() {
    var random = new Random(7);
    for (int trial = 0; trial < 500; trial++) {
      var built = new ByFieldId<Long>(random.nextInt(4));
      Map<Integer, Long> expected = new LinkedHashMap<>();
      boolean ascending = random.nextBoolean();
      for (int id = -1, left = random.nextInt(12); left > 0; left--) {
        id = ascending ? id + 1 + random.nextInt(3) : random.nextInt(20);
        long value = random.nextInt(9);
        built.add(id, value);
        expected.putIfAbsent(id, value);
      }

      Map<Integer, Long> actual = built.finished();

      assertThat(actual).containsExactlyEntriesOf(expected);
      for (int id = -1; id < 40; id++) {
        assertThat(actual.get(id)).isEqualTo(expected.get(id));
        assertThat(actual.containsKey(id)).isEqualTo(expected.containsKey(id));
        assertThat(actual.containsValue((long) id)).isEqualTo(expected.containsValue((long) id));
      }
    }
  }
}
