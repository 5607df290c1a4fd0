package dev.icekeel.query.exact;

import static dev.icekeel.query.exact.ForeignTypesTest.texts;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values at the edges of their types, as DuckDB's reader and Java's each give them. */
class ForeignValuesTest {
  /** DuckDB refuses a file that has this column, so Java reads it. */
  private static final String OLD_MAP =
      "optional group old (MAP_KEY_VALUE) = 90 { repeated group map { required int32 key = 91; optional int32 value = 92; } }";

  @TempDir Path folder;

  private TestTable table(String schema) {
    return TestTable.in(folder).schema(schema).formatVersion(3).create();
  }

  private static ForeignParquet file(boolean inJava, String fields) {
    return new ForeignParquet(fields + (inJava ? OLD_MAP : ""));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void openEndsStayInfiniteInAnyUnitAndZone(boolean inJava) throws IOException {
    TestTable table =
        table("a timestamp, b timestamptz, c timestamptz_ns, d timestamp, e date, f timestamp");
    ForeignParquet file =
        file(
            inJava,
            """
        optional int64 a (TIMESTAMP(MICROS,true)) = 1; optional int64 b (TIMESTAMP(MILLIS,false)) = 2;
        optional int64 c (TIMESTAMP(NANOS,false)) = 3; optional int32 d (DATE) = 4; optional int32 e = 5;
        optional int64 f (TIMESTAMP(NANOS,true)) = 6;""");
    for (int sign : new int[] {1, -1}) {
      long ticks = sign * Long.MAX_VALUE;
      int days = sign * Integer.MAX_VALUE;
      file.row(
          r ->
              r.append("a", ticks)
                  .append("b", ticks)
                  .append("c", ticks)
                  .append("d", days)
                  .append("e", days)
                  .append("f", ticks));
    }
    file.row(
            r ->
                r.append("a", -1L)
                    .append("b", -1L)
                    .append("c", -1L)
                    .append("d", -1)
                    .append("e", -1)
                    .append("f", -1L))
        .row(_ -> {})
        .appendTo(table);

    assertThat(texts(table, "SET TimeZone = 'Asia/Tokyo'", "FROM t ORDER BY _pos"))
        .containsExactly(
            "infinity|infinity|infinity|infinity|infinity|infinity",
            "-infinity|-infinity|-infinity|-infinity|-infinity|-infinity",
            "1969-12-31 23:59:59.999999|1970-01-01 08:59:59.999+09|1970-01-01 08:59:59.999999999+09|1969-12-31 00:00:00|1969-12-31|1969-12-31 23:59:59.999999",
            "NULL|NULL|NULL|NULL|NULL|NULL");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLeastTimestampIsShown(boolean inJava) throws IOException {
    TestTable table = table("a timestamp, b timestamptz");
    file(
            inJava,
            "optional int64 a (TIMESTAMP(MICROS,false)) = 1; optional int64 b (TIMESTAMP(MICROS,false)) = 2;")
        .row(r -> r.append("a", Long.MIN_VALUE).append("b", Long.MIN_VALUE))
        .appendTo(table);

    assertThat(texts(table, "FROM t"))
        .containsExactly("290309-12-21 (BC) 19:59:05.224192|290309-12-21 (BC) 19:59:05.224192+00");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nestedTimesAreCutAndPlainIntegersAreDays(boolean inJava) throws IOException {
    TestTable table = table("s struct<t time, d date>");
    file(
            inJava,
            "optional group s = 1 { optional int64 t (TIME(NANOS,false)) = 2; optional int32 d (INTEGER(16,false)) = 3; }")
        .row(r -> r.addGroup("s").append("t", 86_399_999_999_999L).append("d", 40_000))
        .appendTo(table);

    assertThat(texts(table, "SELECT s.t, s.d FROM t"))
        .containsExactly("23:59:59.999999|2079-07-08");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aValueThatDoesNotFitIsRefusedByFileAndColumn(boolean inJava) throws IOException {
    TestTable table = table("id int, big long, narrow int, word string, far timestamp");
    file(
            inJava,
            "optional int32 id = 1; optional int64 big (INTEGER(64,false)) = 2; optional int64 narrow = 3; optional binary word (UTF8) = 4; optional int64 far (TIMESTAMP(MILLIS,false)) = 5;")
        .row(
            r ->
                r.append("id", 7)
                    .append("big", -1L)
                    .append("narrow", 1L << 40)
                    .append("word", Binary.fromConstantByteArray(new byte[] {'a', -22}))
                    .append("far", 1L << 62))
        .appendTo(table);

    for (String column : List.of("big", "narrow", "word", "far")) {
      assertThatThrownBy(() -> texts(table, "SELECT id, " + column + " FROM t"))
          .hasMessageContainingAll("foreign-0.parquet", "column " + column);
    }
    assertThat(texts(table, "SELECT id FROM t")).containsExactly("7");
    assertThat(texts(table, "SELECT _pos FROM t")).containsExactly("0");
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0,3",
    "PARQUET_2_0,3",
    "PARQUET_1_0,0",
    "PARQUET_2_0,0",
    "PARQUET_1_0,1",
    "PARQUET_1_0,9"
  })
  void falseNullCountsChangeNoValue(ParquetProperties.WriterVersion version, long claimed)
      throws IOException {
    TestTable table = table("n int, l list<int>, none int");
    new ForeignParquet(
            "optional int32 n = 1; optional group l (LIST) = 2 { repeated group list { optional int32 element = 4; } } optional int32 none = 3;")
        .row(_ -> {})
        .row(r -> r.addGroup("l"))
        .row(r -> r.append("n", 5).addGroup("l").addGroup("list").append("element", 6))
        .writer(writer -> writer.withWriterVersion(version))
        .footer(chunk -> chunk.setStatistics(new Statistics().setNull_count(claimed)))
        .appendTo(table);

    assertThat(texts(table, "SELECT n FROM t")).containsExactly("NULL", "NULL", "5");
    assertThat(texts(table, "SELECT l FROM t")).containsExactly("NULL", "[]", "[6]");
    assertThat(texts(table, "SELECT none FROM t")).containsExactly("NULL", "NULL", "NULL");
  }

  @Test
  void splitStreamsAndTheOldestMapsAreRead() throws IOException {
    TestTable table = table("d decimal(20,1), m map<int, int>, n int");
    new ForeignParquet("optional fixed_len_byte_array(2) d (DECIMAL(4,1)) = 1;")
        .writer(
            writer -> writer.withDictionaryEncoding(false).withByteStreamSplitEncoding("d", true))
        .row(r -> r.add(0, Binary.fromConstantByteArray(new byte[] {1, 2})))
        .appendTo(table);
    new ForeignParquet(
            "optional group m (MAP_KEY_VALUE) = 2 { repeated group map { required int32 key = 4; optional int32 value = 5; } }")
        .row(r -> r.addGroup("m").addGroup("map").append("key", 1).append("value", 2))
        .appendTo(table);
    new ForeignParquet("optional int32 n (INTEGER(8,true)) = 3;")
        .row(r -> r.add(0, 300))
        .appendTo(table);

    assertThat(texts(table, "FROM t"))
        .containsExactlyInAnyOrder("25.8|NULL|NULL", "NULL|{\"1\": 2}|NULL", "NULL|NULL|300");
  }

  @Test
  void anIntegerWiderThanItsAnnotationKeepsItsValueWhateverTheFooterSays() throws IOException {
    TestTable table = table("n int, s struct<u int>");
    new ForeignParquet(
            "optional int32 n (INTEGER(8,true)) = 1; optional group s = 2 { optional int32 u (INTEGER(16,false)) = 3; }")
        .row(r -> r.append("n", 10))
        .row(r -> r.append("n", 300).addGroup("s").append("u", 70_000))
        .footer(
            chunk ->
                chunk.setStatistics(
                    new Statistics().setMin_value(new byte[4]).setMax_value(new byte[4])))
        .appendTo(table);

    assertThat(texts(table, "SELECT n FROM t")).containsExactly("10", "300");
    assertThat(texts(table, "SELECT s.u FROM t")).containsExactly("NULL", "70000");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void equalityDeletesAreReadInTheirOwnUnitsAndSigns(boolean inJava) throws IOException {
    TestTable table = table("id int, at timestamp, day date, big long");
    table.append(
        row(1, "1970-01-01T00:00:01.500", null, null),
        row(2, "1970-01-01T00:00:00.001500", null, null),
        row(3, null, "1970-01-03", null),
        row(4, null, null, 4_294_967_295L),
        row(5, null, null, -1L));
    file(inJava, "optional int64 at (TIMESTAMP(MILLIS,true)) = 2;")
        .row(r -> r.add(0, 1500L))
        .deleteFrom(table, 2);
    file(inJava, "optional int32 day = 3;").row(r -> r.add(0, 2)).deleteFrom(table, 3);
    file(inJava, "optional int32 big (INTEGER(32,false)) = 4;")
        .row(r -> r.add(0, -1))
        .deleteFrom(table, 4);
    assertThat(texts(table, "SELECT id FROM t ORDER BY id")).containsExactly("2", "5");

    file(inJava, "optional int64 big (INTEGER(64,false)) = 4;")
        .row(r -> r.add(0, -1L))
        .deleteFrom(table, 4);
    assertThatThrownBy(() -> texts(table, "SELECT id FROM t"))
        .hasMessageContainingAll("foreign-4.parquet", "column big");
  }

  @Test
  void aColumnThatLostItsIdIsRefusedAlone() throws IOException {
    TestTable table = table("id int, s struct<a int, b int>");
    new ForeignParquet(
            "optional int32 id; optional group s = 2 { optional int32 a = 3; optional int32 b; }")
        .row(r -> r.append("id", 1).addGroup("s").append("a", 2).append("b", 3))
        .appendTo(table);

    assertThatThrownBy(() -> texts(table, "SELECT count(id) FROM t"))
        .hasMessageContainingAll("foreign-0.parquet", "field id", "column id");
    assertThatThrownBy(() -> texts(table, "SELECT s FROM t"))
        .hasMessageContainingAll("foreign-0.parquet", "field id", "column s.b");
    assertThat(texts(table, "SELECT s.a FROM t")).containsExactly("2");
  }

  @Test
  void anUnrecognizedTypeCostsOnlyItsColumn() throws IOException {
    TestTable table = table("id int, wide binary, s struct<a int, v binary>");
    new ForeignParquet(
            "optional int32 id = 1; optional binary wide (DECIMAL(50,4)) = 2; optional group s = 3 { optional int32 a = 4; optional binary v = 5; }")
        .row(
            r ->
                r.append("id", 1).append("wide", "x").addGroup("s").append("a", 2).append("v", "y"))
        .appendTo(table);
    Damage.to(table)
        .editMetadata(
            json -> {
              ((ObjectNode) json.at("/schemas/0/fields/1"))
                  .put("type", "decimal(50, 4)")
                  .put("required", true);
              ((ObjectNode) json.at("/schemas/0/fields/2/type/fields/1"))
                  .putObject("type")
                  .put("type", "vector");
            });

    assertThat(texts(table, "SELECT count(*), sum(id), sum(s.a) FROM t")).containsExactly("1|1|2");
    assertThat(texts(table, "SELECT record_count FROM (FROM \"t$files\" LIMIT 5)"))
        .containsExactly("1");
    assertThat(texts(table, "FROM \"t$files\"")).hasSize(1);
    for (String sql :
        List.of(
            "FROM t",
            "SELECT id FROM t WHERE wide IS NULL",
            "SELECT sum(wide) FROM t",
            "SELECT count(wide) FROM t")) {
      assertThatThrownBy(() -> texts(table, sql))
          .hasMessageContainingAll("column wide", "decimal(50, 4)");
    }
    assertThatThrownBy(() -> texts(table, "SELECT s FROM t")).hasMessageContaining("column s.v");
  }

  @ParameterizedTest
  @CsvSource({
    "timestamp-millis,1500,1970-01-01 00:00:01.5",
    "local-timestamp-nanos,-1,1969-12-31 23:59:59.999999",
    "timestamp-micros,9223372036854775807,infinity",
    "timestamp-millis,-9223372036854775807,-infinity"
  })
  void partitionValuesAreInTheUnitOfTheirManifest(String logicalType, long stored, String expected)
      throws IOException {
    TestTable table =
        TestTable.in(folder).schema("id int, loaded timestamp").partitionBy("loaded").create();
    new ForeignParquet("optional int32 id = 1;").row(r -> r.add(0, 1)).appendTo(table, stored);
    Damage damage = Damage.to(table);
    damage.editManifest(
        damage.manifests().getFirst(),
        manifest ->
            manifest.editSchema(
                json ->
                    json.findParents("logicalType").stream()
                        .filter(type -> type.has("adjust-to-utc"))
                        .forEach(type -> ((ObjectNode) type).put("logicalType", logicalType))));

    assertThat(texts(table, "SELECT loaded FROM t")).containsExactly(expected);
    assertThat(texts(table, "SELECT partition.loaded FROM \"t$partitions\""))
        .containsExactly(expected);
  }
}
