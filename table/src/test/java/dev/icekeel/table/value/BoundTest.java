package dev.icekeel.table.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Random;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundTest {
  /** Bytes by Appendix D of the specification. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      boolean | 02 | true
      int | feffffff | -2
      long | 0100000000002000 | 9007199254740993
      long | feffffff | -2
      float | 0000c03f | 1.5
      double | 0000000000208cc0 | -900.0
      double | 0000c03f | 1.5
      double | 0000000000000080 | -0.0
      double | 00000000d0126341 | 10000000.0
      decimal(9,2) | cfc7 | -123.45
      date | ffffffff | 1969-12-31
      time | 40420f0000000000 | 00:00:01
      timestamp | ffffffffffffffff | 1969-12-31 23:59:59.999999
      timestamp | 01000000 | 1970-01-02 00:00:00
      timestamptz | 40420f0000000000 | 1970-01-01 00:00:01 UTC
      timestamp_ns | 0100000000000000 | 1970-01-01 00:00:00.000000001
      timestamp_ns | 01000000 | 1970-01-02 00:00:00
      string | 4bc58d6265 | Kōbe
      uuid | f79c3e09677c4bbda4793f349cb785e7 | f79c3e09-677c-4bbd-a479-3f349cb785e7
      fixed[2] | ff00 | ff00
      geometry | 000000000000f03f0000000000000040 | x=1.0 y=2.0
      geography | 000000000000f03f0000000000000040000000000000f87f0000000000000840 | x=1.0 y=2.0 m=3.0
      long | 313030 | malformed: 313030
      int | 0100000000 | malformed: 0100000000
      string | c5 | malformed: c5
      variant | 00 | malformed: 00
      """)
  void decodes(String type, String hex, String text) {
    assertThat(
            Bound.decode(Types.fromTypeName(type), Bytes.of(HexFormat.of().parseHex(hex))).text())
        .isEqualTo(text);
  }

  @Test
  void anEmptyStringIsABoundAndNotAnAbsence() {
    assertThat(Bound.decode(Types.StringType.get(), Bytes.of(new byte[0])).decoded())
        .contains(new Value.Text(""));
  }

  @Test
  void readsWhatIcebergWrites() {
    var random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      long number = random.nextLong() >> random.nextInt(64);
      double real = Double.longBitsToDouble(random.nextLong());
      var decimal =
          new BigDecimal(
              new BigInteger(120, random)
                  .shiftRight(random.nextInt(120))
                  .multiply(BigInteger.valueOf(Long.signum(number))),
              7);
      assertThat(roundTrip(Types.LongType.get(), number)).isEqualTo(new Value.Integral(number));
      assertThat(Double.valueOf(roundTrip(Types.DoubleType.get(), real).text()).compareTo(real))
          .isZero();
      assertThat(roundTrip(Types.DecimalType.of(38, 7), decimal))
          .isEqualTo(new Value.Decimal(decimal));
    }
  }

  @Test
  void anyBytesDecodeOrAreCalledMalformed() {
    var random = new Random(2);
    for (String name :
        "boolean int long float double decimal(38,9) date time timestamp timestamptz_ns timestamp_ns string uuid binary geometry variant unknown"
            .split(" ", -1)) {
      for (int i = 0; i < 300; i++) {
        byte[] bytes = new byte[random.nextInt(34)];
        random.nextBytes(bytes);
        assertThat(Bound.decode(Types.fromTypeName(name), Bytes.of(bytes)).text()).isNotNull();
      }
    }
  }

  private static <T> Value roundTrip(Type type, T value) {
    return Bound.decode(type, Bytes.of(Conversions.toByteBuffer(type, value)))
        .decoded()
        .orElseThrow();
  }
}
