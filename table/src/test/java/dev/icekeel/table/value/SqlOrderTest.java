package dev.icekeel.table.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class SqlOrderTest {
  @Test
  void textIsOrderedAsItsUtf8Bytes() {
    var random = new Random(4);
    int[] letters = {'a', 'b', 0xE9, 0xFFFD, 0x1F600, 0x1F601, 0x10FFFF};
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(4), 0, letters.length)
                .mapToObj(i -> Character.toString(letters[i]))
                .collect(Collectors.joining());
    for (int i = 0; i < 2000; i++) {
      String a = text.get();
      String b = text.get();
      Value decoded =
          Bound.decode(Types.StringType.get(), Bytes.of(a.getBytes(UTF_8))).decoded().orElseThrow();
      assertThat(Integer.signum(SqlOrder.compare(decoded, new Value.Text(b))))
          .isEqualTo(Integer.signum(Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8))));
    }
  }
}
