package dev.icekeel.table.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.value.IcebergValues;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformTest {
  /** The hashes are those of Appendix B of the specification. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      date | 2017-11-16 | -653330422
      time | 22:31:08 | -662762989
      timestamp | 2017-11-16T22:31:08 | -2047944441
      timestamp_ns | 2017-11-16T22:31:08.000001001 | -1207196810
      string | iceberg | 1210000089
      uuid | f79c3e09-677c-4bbd-a479-3f349cb785e7 | 1488055340
      decimal(9,2) | 14.20 | -500754589
      """)
  void bucketsByTheSpecifiedHash(String type, String text, int hash) {
    assertThat(apply("bucket[1000]", type, text))
        .isEqualTo(Integer.toString((hash & Integer.MAX_VALUE) % 1000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      year | date | 1969-12-31 | 1969
      month | timestamp | 1969-12-31T23:59:59 | 1969-12
      day | timestamptz | 2026-04-01T00:30:00+02:00 | 2026-03-31
      hour | timestamp | 2026-04-01T05:59:59 | 2026-04-01 05:00
      truncate[2] | string | 😀😀😀 | 😀😀
      truncate[50] | decimal(9,2) | -0.01 | -0.50
      """)
  void describesPartitionValues(String transform, String type, String text, String expected) {
    assertThat(apply(transform, type, text)).isEqualTo(expected);
  }

  private static String apply(String name, String typeName, String text) {
    Type type = Types.fromTypeName(typeName);
    Transform transform = Transform.parse(name);
    return transform.describe(
        transform
            .apply(type, IcebergValues.of(type, Literal.of(text).to(type)).orElseThrow())
            .orElseThrow());
  }
}
