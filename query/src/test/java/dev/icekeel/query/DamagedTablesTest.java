package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.DamagedFileException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedTablesTest {
  @TempDir Path folder;

  private TestTable twoFiles(FileFormat format, int version) {
    return TestTable.in(folder)
        .schema("id int, name string")
        .formatVersion(version)
        .create()
        .format(format)
        .append(row(1, "a"), row(2, "b"))
        .append(row(3, "c"));
  }

  private static void refusesOrGivesTheRest(TestTable table, String file, String... rest) {
    String sql = "SELECT id, name FROM t ORDER BY id";
    assertThatThrownBy(() -> Queries.answer(table, sql))
        .isInstanceOf(DamagedFileException.class)
        .hasMessageContaining(file);
    try (QueryResult partial = Queries.run(table, sql, new QueryOptions(true, true))) {
      assertThat(partial.isPartial()).isTrue();
      assertThat(partial.leftOut()).extracting(damage -> damage.file()).containsExactly(file);
      assertThat(Queries.lines(partial)).containsExactly(rest);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void aTruncatedDataFileIsNamed(FileFormat format) {
    TestTable table = twoFiles(format, 2);
    String file = table.dataFiles().getFirst().location();
    Damage.truncate(table.pathOf(file), 9);

    refusesOrGivesTheRest(table, file, "3|c");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC"})
  void overwrittenDataUnderAWholeFooterIsNamed(FileFormat format) {
    TestTable table = twoFiles(format, 2);
    DataFile file = table.dataFiles().getFirst();
    Damage.editBytes(
        table.pathOf(file.location()),
        bytes -> {
          Arrays.fill(bytes, 4, format == FileFormat.ORC ? 160 : 40, (byte) 0xff);
          return bytes;
        });

    refusesOrGivesTheRest(table, file.location(), "3|c");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aMissingDeleteFileRevivesNoRow(int version) {
    TestTable table = twoFiles(FileFormat.PARQUET, version).deletePositions(where("id", 1));
    var delete = table.deleteFiles().getFirst();
    Damage.to(table).delete(delete);

    refusesOrGivesTheRest(table, delete.location(), "3|c");
  }

  @Test
  void aMissingEqualityDeleteLeavesOnlyNewerRows() {
    TestTable table =
        twoFiles(FileFormat.AVRO, 2).deleteEqual(List.of("id"), row(1)).append(row(4, "d"));
    var delete = table.deleteFiles().getFirst();
    Damage.to(table).delete(delete);

    refusesOrGivesTheRest(table, delete.location(), "4|d");
  }

  @Test
  void aFileThatIsPrunedAwayIsNotMissed() {
    TestTable table = twoFiles(FileFormat.PARQUET, 2);
    Damage.to(table).delete(table.dataFiles().getFirst());

    assertThat(Queries.answer(table, "SELECT name FROM t WHERE id = 3")).containsExactly("c");
  }

  @Test
  void aWrongRecordCountCostsOnlyANotice() {
    TestTable table = twoFiles(FileFormat.PARQUET, 2);
    Damage.to(table).set(table.dataFiles().getFirst(), "record_count", 7L);

    try (QueryResult result = Queries.run(table, "SELECT count(*) FROM t")) {
      assertThat(result.notices()).singleElement().asString().contains("holds 2 rows, not the 7");
      assertThat(Queries.lines(result)).containsExactly("3");
    }
  }

  @Test
  void aColumnOfTheWrongTypeSpoilsOnlyQueriesThatReadIt() {
    TestTable table = twoFiles(FileFormat.PARQUET, 2);
    Damage.to(table)
        .editMetadata(json -> json.withObject("/schemas/0/fields/1").put("type", "date"));

    assertThat(Queries.answer(table, "SELECT sum(id) FROM t")).containsExactly("6");
    assertThatThrownBy(() -> Queries.answer(table, "FROM t"))
        .hasMessageContainingAll(".parquet", "holds string", "is date");
  }

  @Test
  void anEncryptedFileSaysSo() {
    TestTable table = twoFiles(FileFormat.PARQUET, 2);
    DataFile file = table.dataFiles().getFirst();
    Damage.to(table).set(file, "key_metadata", ByteBuffer.wrap(new byte[] {1}));
    Damage.editBytes(table.pathOf(file.location()), bytes -> new byte[bytes.length]);

    assertThatThrownBy(() -> Queries.answer(table, "FROM t"))
        .hasMessageContainingAll(file.location(), "encrypted");
  }
}
