package dev.icekeel.diagnose.check.finding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.work.Quotation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageTest {
  @ParameterizedTest
  @CsvSource({
    "/t/data/a=Graz/b=New York/f.parquet, /t/data/a=(hidden)/b=(hidden)/f.parquet",
    "a=Graz/f.parquet, a=(hidden)/f.parquet",
    "/t/a%3DGraz/f.parquet, /t/a%3D(hidden)/f.parquet",
    "/t/a%253dGraz/f.parquet, /t/a%253d(hidden)/f.parquet",
    "/t/data%2Fa%3DGraz%2Ff.parquet, /t/data%2Fa%3D(hidden)%2Ff.parquet",
    "/t/a=Graz/Old Town/f.parquet is at /u/f.parquet, /t/a=(hidden)/f.parquet is at /u/f.parquet",
    "C:\\t\\a=x=y\\f.orc, C:\\t\\a=(hidden)\\f.orc",
    "/t/a=Graz, /t/a=(hidden)",
    "/t/a=Graz-1.parquet is gone, /t/a=(hidden).parquet is gone",
    "/t/data/f.parquet is gone, /t/data/f.parquet is gone",
    "/w/t/data/Graz/New York/f, /w/t/data/(hidden)/(hidden)/f",
    "data/2026/a=Graz/f.orc, data/(hidden)/a=(hidden)/f.orc",
    "s3://b/Graz/f.parquet is in /w/t/metadata/m.avro, s3://b/(hidden)/f.parquet is in /w/t/metadata/m.avro",
    "/w/shop/t lacks file:/in/Graz/000000_0., /w/shop/t lacks file:/in/(hidden)/000000_0.",
    "/data/w/t/metadata/m.avro, /data/w/t/metadata/m.avro"
  })
  void aPathLosesItsPartitionValues(String given, String shown) {
    assertThat(Message.withoutData(given)).isEqualTo(shown);
  }

  @Test
  void aLibrarysWordsAreLeftOutWhole() {
    var message = new Message("It fails: {}. Restore it.", Quotation.of("bad ” value\nGraz"));
    assertThat(message.text()).contains("Graz");
    assertThat(message.withoutData().text()).isEqualTo("It fails: (hidden). Restore it.");
  }
}
