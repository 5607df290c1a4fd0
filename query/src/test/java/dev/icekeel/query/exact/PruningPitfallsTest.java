package dev.icekeel.query.exact;

import static dev.icekeel.query.exact.Answers.answer;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Mistakes with statistics and history that other Iceberg readers have made. */
class PruningPitfallsTest {
  @TempDir Path folder;

  @Test
  void boundsSayNothingOfAnExpressionOverTheColumn() {
    TestTable table =
        TestTable.in(folder).schema("pk int").create().append(row(10), row(11)).append(row(18));

    assertThat(answer(table, "FROM t WHERE pk % 8 = 2")).containsExactlyInAnyOrder("10", "18");
    assertThat(answer(table, "FROM t WHERE pk::VARCHAR < '9'")).hasSize(3);
  }

  @Test
  void aMissingNullCountIsUnknown() {
    TestTable table =
        TestTable.in(folder).schema("id int, note string").create().append(row(1), row(2, "x"));
    Damage.to(table).setMetric(table.dataFiles().getFirst(), "null_value_counts", "note", null);

    assertThat(answer(table, "SELECT id FROM t WHERE note IS NULL")).containsExactly("1");
  }

  @Test
  void aTimeResolvesThroughTheLogNotThroughSnapshotTimes() {
    TestTable table =
        TestTable.in(folder).schema("id int").create().at("2026-02-01T00:00:00Z").append(row(1));
    long first = table.snapshotId();
    table
        .onBranch("side")
        .at("2026-03-01T00:00:00Z")
        .append(row(2))
        .onBranch("main")
        .at("2026-04-01T00:00:00Z")
        .append(row(3))
        .at("2026-05-01T00:00:00Z")
        .rollbackTo(first);

    assertThat(answer(table, "FROM t AT (TIMESTAMP => TIMESTAMP '2026-03-15')"))
        .containsExactly("1");
    assertThat(answer(table, "FROM t AT (TIMESTAMP => TIMESTAMP '2026-04-15')"))
        .containsExactlyInAnyOrder("1", "3");
    assertThat(answer(table, "FROM t AT (TIMESTAMP => TIMESTAMP '2026-05-15')"))
        .containsExactly("1");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void nanIsTestedValueByValueAndLiesAboveEveryBound(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, x double")
            .create()
            .format(format)
            .append(row(1, 1.0), row(2, Double.NaN))
            .append(row(3, Double.NaN))
            .append(row(4, -0.0), row(5));

    assertThat(answer(table, "SELECT id FROM t WHERE isnan(x)"))
        .containsExactlyInAnyOrder("2", "3");
    assertThat(answer(table, "SELECT id FROM t WHERE NOT isnan(x)"))
        .containsExactlyInAnyOrder("1", "4");
    assertThat(answer(table, "SELECT id FROM t WHERE x > 5")).containsExactlyInAnyOrder("2", "3");
    assertThat(answer(table, "SELECT id FROM t WHERE x <> 1"))
        .containsExactlyInAnyOrder("2", "3", "4");
    assertThat(answer(table, "SELECT id FROM t WHERE x = 0")).containsExactly("4");
    assertThat(answer(table, "SELECT max(x) FROM t")).containsExactly("NaN");
  }

  @Test
  void anEmptyStringIsABound() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, s string")
            .partitionBy("s")
            .create()
            .append(row(1, ""), row(2));

    assertThat(answer(table, "SELECT id FROM t WHERE s = ''")).containsExactly("1");
    assertThat(answer(table, "SELECT id FROM t WHERE s IS NULL")).containsExactly("2");
  }

  @Test
  void aPrefixLongerThanTheTruncateWidthExcludesNoPartition() {
    TestTable table =
        TestTable.in(folder)
            .schema("s string")
            .partitionBy("truncate(2, s)")
            .create()
            .append(row("abc"), row("abd"));

    assertThat(answer(table, "FROM t WHERE s NOT LIKE 'abc%'")).containsExactly("abd");
    assertThat(answer(table, "FROM t WHERE NOT starts_with(s, 'abc')")).containsExactly("abd");
  }

  @Test
  void aCountIgnoresTheSummaryAndRespectsDeletes() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .create()
            .append(row(1), row(2), row(3))
            .deletePositions(where("id", 1));
    table
        .snapshotIds()
        .forEach(
            id ->
                Damage.to(table)
                    .editSnapshot(
                        id, json -> json.withObjectProperty("summary").put("total-records", "99")));

    assertThat(answer(table, "SELECT count(*) FROM t")).containsExactly("2");
    assertThat(
            answer(
                table,
                "SELECT count(*) FROM t AT (VERSION => " + table.snapshotIds().getFirst() + ")"))
        .containsExactly("3");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC"})
  void uuidsAreFoundThoughIcebergJavaOrdersThemAsSigned(FileFormat format) {
    String low = "00000000-0000-0000-0000-000000000001";
    String middle = "00000000-0000-0000-ffff-ffffffffffff";
    String high = "80000000-0000-0000-0000-000000000000";
    TestTable table =
        TestTable.in(folder)
            .schema("id int, part uuid, key uuid")
            .partitionBy("part")
            .create()
            .format(format)
            .append(
                row(1, low, low),
                row(2, middle, low),
                row(3, high, low),
                row(4, low, middle),
                row(5, low, high))
            .deleteEqual(List.of("key"), row(middle));

    assertThat(answer(table, "SELECT id FROM t WHERE part >= '" + middle + "'"))
        .containsExactlyInAnyOrder("2", "3");
    assertThat(answer(table, "SELECT id FROM t WHERE key > '" + low + "'")).containsExactly("5");
  }

  @Test
  void aFloatPromotedToDoubleKeepsItsExactValue() {
    TestTable table =
        TestTable.in(folder)
            .schema("x float")
            .partitionBy("x")
            .create()
            .append(row(0.1f))
            .alter(schema -> schema.updateColumn("x", Types.DoubleType.get()));

    assertThat(answer(table, "FROM t WHERE x > 0.1::DOUBLE"))
        .containsExactly(Double.toString(0.1f));
  }

  @Test
  void invertedBoundsHideNoRow() {
    TestTable table = TestTable.in(folder).schema("id int").create().append(row(1), row(5), row(9));
    Damage.to(table).setBounds(table.dataFiles().getFirst(), "id", 9, 1);

    assertThat(answer(table, "FROM t WHERE id = 5")).containsExactly("5");
  }

  @Test
  void orcBoundsInMillisecondsHideNoMicrosecond() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, at timestamp")
            .create()
            .format(FileFormat.ORC)
            .append(row(1, "2026-01-01 00:00:00.000001"));

    assertThat(answer(table, "SELECT id FROM t WHERE \"at\" > TIMESTAMP '2026-01-01'"))
        .containsExactly("1");
  }
}
