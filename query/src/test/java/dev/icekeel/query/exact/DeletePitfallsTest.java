package dev.icekeel.query.exact;

import static dev.icekeel.query.exact.Answers.answer;
import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes with deletes that other Iceberg readers have made. */
class DeletePitfallsTest {
  @TempDir Path folder;

  @Test
  void anEqualityDeleteStaysInItsPartitionUnlessItHasNone() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, town string")
            .partitionBy("town")
            .create()
            .append(row(1, "Bern"), row(1, "Graz"), row(2, "Bern"), row(2, "Graz"))
            .deleteEqualInPartition(List.of("id"), row(1, "Bern"))
            .deleteEqual(List.of("id"), row(2));

    assertThat(answer(table, "FROM t")).containsExactly("1|Graz");
  }

  @Test
  void anEqualityDeleteStaysInItsSpecWhenPartitionValuesCoincide() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, a int, b int")
            .partitionBy("a")
            .create()
            .append(row(1, 5, 5))
            .repartition(spec -> spec.removeField("a").addField(Expressions.ref("b")))
            .append(row(1, 6, 5))
            .deleteEqualInPartition(List.of("id"), row(1, 5, 5));

    assertThat(answer(table, "FROM t")).containsExactly("1|5|5");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void keysInsideAStructLeaveItsOtherFieldsReadable(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("s struct<a int, b int, c string>")
            .create()
            .format(format)
            .append(row(row(1, 1, "x")), row(row(2, 2, "y")), row(row(3, 3, "z")))
            .deleteEqual(List.of("s.a"), row(1))
            .deleteEqual(List.of("s.a", "s.b"), row(2, 2), row(3, 4));

    assertThat(answer(table, "SELECT s.a, s.b, s.c FROM t")).containsExactly("3|3|z");
    assertThat(answer(table, "SELECT s.c FROM t WHERE s.a > 2 AND s.b > 2")).containsExactly("z");
    table.alter(schema -> schema.deleteColumn("s.a"));
    assertThat(answer(table, "SELECT s.* FROM t")).containsExactly("3|z");
  }

  @Test
  void sixtyThousandEqualityDeletesLoseNoOtherRow() {
    TestTable table =
        TestTable.in(folder)
            .schema("id long")
            .create()
            .append(ids(0, 120_000))
            .deleteEqual(
                List.of("id"),
                IntStream.range(0, 60_000).mapToObj(id -> row(2 * id)).toArray(Row[]::new));

    assertThat(answer(table, "SELECT count(*), min(id % 2) FROM t")).containsExactly("60000|1");
  }

  @Test
  void isNullBringsNoDeletedRowBack() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, note string")
            .create()
            .append(row(1), row(2), row(3, "x"))
            .deletePositions(where("id", 1));

    assertThat(answer(table, "SELECT id FROM t WHERE note IS NULL")).containsExactly("2");
  }

  @Test
  void theKeyIsReadThoughTheQueryDoesNotSelectIt() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int, town string")
            .create()
            .append(row(1, "Bern"), row(2, "Graz"))
            .deleteEqual(List.of("id"), row(1));

    assertThat(answer(table, "SELECT town FROM t")).containsExactly("Graz");
    assertThat(answer(table, "SELECT count(*) FROM t")).containsExactly("1");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void aNullKeyEqualsOnlyNull(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("a int, b string")
            .create()
            .format(format)
            .append(row(1, null), row(1, ""), row(null, "x"), row(null, null), row(0, "x"))
            .deleteEqual(List.of("a", "b"), row(1, null), row(0, "x"));

    assertThat(answer(table, "FROM t")).containsExactlyInAnyOrder("1|", "NULL|x", "NULL|NULL");
  }

  @Test
  void inOneCommitAPositionDeleteAppliesAndAnEqualityDeleteDoesNot() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .create()
            .append(row(1), row(2), row(3))
            .deletePositions(where("id", 1))
            .deleteEqual(List.of("id"), row(2));
    for (DeleteFile file : table.deleteFiles()) {
      Damage.to(table).editEntry(file, entry -> entry.put("sequence_number", 1L));
    }

    assertThat(answer(table, "FROM t")).containsExactlyInAnyOrder("2", "3");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void positionsCountFromTheFileStartWhateverRowGroupsAreSkipped(int formatVersion) {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .formatVersion(formatVersion)
            .create()
            .rowsPerGroup(10)
            .append(ids(0, 40))
            .deletePositions(where("id", 5, 6, 37));

    assertThat(answer(table, "FROM t WHERE id >= 35"))
        .containsExactlyInAnyOrder("35", "36", "38", "39");
  }

  @Test
  void invertedBoundsOfADeleteFileReviveNoRow() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .create()
            .append(ids(1, 5))
            .deleteEqual(List.of("id"), row(1))
            .deletePositions(where("id", 2));
    for (DeleteFile file : table.deleteFiles()) {
      if (file.content() == FileContent.EQUALITY_DELETES) {
        Damage.to(table).setBounds(file, "id", 100, -100);
      }
    }

    assertThat(answer(table, "FROM t WHERE id < 4")).containsExactly("3");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void deleteFilesThatSpanDataFilesMatchOnPathAndPosition(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .create()
            .format(format)
            .append(ids(0, 3))
            .append(ids(10, 13))
            .append(ids(20, 23))
            .deletePositions(where("id", 0, 11))
            .deletePositions(where("id", 12, 21, 1));

    assertThat(answer(table, "FROM t")).containsExactlyInAnyOrder("2", "10", "20", "22");
  }

  @Test
  void keyColumnsBindByIdInAnyOrder() {
    TestTable table =
        TestTable.in(folder)
            .schema("a int, b int")
            .create()
            .append(row(1, 2), row(2, 1))
            .deleteEqual(List.of("b", "a"), row(2, 1));

    assertThat(answer(table, "FROM t")).containsExactly("2|1");
  }

  @Test
  void aKeyStillDeletesAfterItIsPromotedRenamedAndDropped() {
    TestTable table =
        TestTable.in(folder)
            .schema("town string, id int")
            .create()
            .append(row("Bern", 1), row("Graz", 2), row("Linz", 3))
            .deleteEqual(List.of("id"), row(1))
            .alter(
                schema -> schema.updateColumn("id", Types.LongType.get()).renameColumn("id", "key"))
            .deleteEqual(List.of("key"), row(2))
            .alter(schema -> schema.deleteColumn("key"));

    assertThat(answer(table, "FROM t")).containsExactly("Linz");
  }

  @Test
  void aKeyAddedLaterMatchesTheDefaultOfOlderRows() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .formatVersion(3)
            .create()
            .append(row(1))
            .alter(schema -> schema.addColumn("tier", Types.StringType.get(), Literal.of("basic")))
            .append(row(2, null))
            .deleteEqual(List.of("tier"), row("basic"));

    assertThat(answer(table, "FROM t")).containsExactly("2|NULL");
  }

  private static List<Row> ids(int from, int to) {
    return IntStream.range(from, to).mapToObj(id -> row(id)).toList();
  }
}
