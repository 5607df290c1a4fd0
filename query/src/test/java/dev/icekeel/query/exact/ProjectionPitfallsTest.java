package dev.icekeel.query.exact;

import static dev.icekeel.query.exact.Answers.answer;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Mistakes in matching a file's columns to a table's that other Iceberg readers have made. */
class ProjectionPitfallsTest {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void columnsThatSwapNamesKeepTheirValuesAtEveryDepth(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("a int, b int, s list<struct<x int, y int>>")
            .create()
            .format(format)
            .append(row(1, 2, List.of(row(3, 4))))
            .alter(
                schema ->
                    schema
                        .renameColumn("a", "b")
                        .renameColumn("b", "a")
                        .renameColumn("s.x", "y")
                        .renameColumn("s.y", "x"));

    assertThat(answer(table, "SELECT a, b, s[1].x, s[1].y FROM t WHERE a = 2"))
        .containsExactly("2|1|4|3");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void aDefaultFillsOlderFilesButNotANullStruct(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, s struct<x int>")
            .formatVersion(3)
            .create()
            .format(format)
            .append(row(1, row(5)), row(2))
            .alter(
                schema ->
                    schema
                        .addColumn("s", "y", Types.IntegerType.get(), Literal.of(7))
                        .addColumn("z", Types.IntegerType.get(), Literal.of(8)));

    assertThat(answer(table, "SELECT id, s IS NULL, s.y, z FROM t WHERE z = 8"))
        .containsExactlyInAnyOrder("1|false|7|8", "2|true|NULL|8");
  }

  @Test
  void onlyAnEmptyStructDefaultTakesItsFieldsDefaults() {
    TestTable table =
        TestTable.in(folder).schema("id int").formatVersion(3).create().append(row(1));
    JsonNode added =
        JsonUtil.parse(
            """
        [{"id": 2, "name": "absent", "required": false, "type": {"type": "struct", "fields": [
           {"id": 3, "name": "x", "required": false, "type": "int", "initial-default": 7}]}},
         {"id": 4, "name": "empty", "required": false, "initial-default": {}, "type": {"type": "struct", "fields": [
           {"id": 5, "name": "x", "required": false, "type": "int", "initial-default": 8}]}}]""",
            node -> node);
    Damage.to(table)
        .editMetadata(
            json ->
                json.put("last-column-id", 5)
                    .withArray("/schemas/0/fields")
                    .addAll((ArrayNode) added));

    assertThat(answer(table, "SELECT absent IS NULL, empty.x FROM t")).containsExactly("true|8");
  }

  @Test
  void aFileWithoutIdsIsReadThroughTheNameMapping() throws IOException {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, size int")
            .property(
                TableProperties.DEFAULT_NAME_MAPPING,
                "[{\"field-id\": 1, \"names\": [\"key\"]}, {\"field-id\": 2, \"names\": [\"id\"]}]")
            .create();
    new ForeignParquet("optional int32 other; optional int32 id; optional int32 key;")
        .row(row -> row.append("other", 0).append("id", 10).append("key", 1))
        .row(row -> row.append("other", 0).append("id", 20).append("key", 2))
        .appendTo(table);

    assertThat(answer(table, "FROM t WHERE id = 2")).containsExactly("2|20");
  }

  @Test
  void int96IsReadAtThePrecisionOfTheColumn() throws IOException {
    TestTable table =
        TestTable.in(folder).schema("far timestamp, fine timestamp_ns").formatVersion(3).create();
    new ForeignParquet("optional int96 far = 1; optional int96 fine = 2;")
        .row(
            row ->
                row.append("far", int96("3000-01-01", 1000))
                    .append("fine", int96("1969-12-31", 123_456_789)))
        .appendTo(table);

    assertThat(answer(table, "FROM t"))
        .containsExactly("3000-01-01 00:00:00.000001|1969-12-31 00:00:00.123456789");
  }

  @Test
  void zeroAndEmptyTextThatAreOnlyInTheManifestAreValues() throws IOException {
    TestTable table =
        TestTable.in(folder).schema("id int, n int, s string").partitionBy("n", "s").create();
    new ForeignParquet("optional int32 id = 1;")
        .row(row -> row.append("id", 1))
        .appendTo(table, 0, "");
    new ForeignParquet("optional int32 id = 1;")
        .row(row -> row.append("id", 2))
        .appendTo(table, null, null);

    assertThat(answer(table, "FROM t")).containsExactlyInAnyOrder("1|0|", "2|NULL|NULL");
    assertThat(answer(table, "SELECT id FROM t WHERE n = 0 AND s = ''")).containsExactly("1");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void aDatePromotedToATimestampIsMidnight(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("day date")
            .formatVersion(3)
            .create()
            .format(format)
            .append(row("1969-07-20"))
            .append(row("2026-03-01"));
    Damage.to(table)
        .editMetadata(json -> json.withObject("/schemas/0/fields/0").put("type", "timestamp"));

    assertThat(answer(table, "FROM t WHERE day > TIMESTAMP '2026-01-01'"))
        .containsExactly("2026-03-01 00:00:00");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void storedLineageWinsOverInheritedLineage(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, n int")
            .formatVersion(3)
            .create()
            .format(format)
            .append(row(1, 0), row(2, 0))
            .append(row(3, 0))
            .updateCopyOnWrite(where("id", 2), row -> row.with("n", 1));

    assertThat(answer(table, "SELECT id, _row_id, _last_updated_sequence_number FROM t"))
        .containsExactlyInAnyOrder("1|0|1", "2|1|3", "3|2|2");
  }

  @Test
  void filesOfDifferentSchemasThatAreLoadedAtOnceAllArrive() {
    TestTable table = TestTable.in(folder).schema("id int").create().format(FileFormat.AVRO);
    for (int id = 0; id < 12; id++) {
      String column = "c" + id;
      table.append(row(id)).alter(schema -> schema.addColumn(column, Types.IntegerType.get()));
    }

    assertThat(answer(table, "SELECT count(DISTINCT id) FROM t")).containsExactly("12");
  }

  private static NanoTime int96(String day, long nanos) {
    return new NanoTime(
        Math.toIntExact(LocalDate.parse(day).toEpochDay() + JULIAN_DAY_OF_1970), nanos);
  }
}
