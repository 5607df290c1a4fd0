package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** ORC and Avro files, whose rows Java decodes while the query runs. */
class DecodedFilesTest {
  private static final int ROWS = 5000;

  @TempDir Path folder;

  private TestTable table(FileFormat format) {
    TestTable table = TestTable.in(folder).schema("id long, word string").create().format(format);
    for (int first = 0; first < 2 * ROWS; first += ROWS) {
      table.append(
          IntStream.range(first, first + ROWS)
              .mapToObj(id -> row(id, "word " + id * 7919))
              .toList());
    }
    return table;
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "AVRO"})
  void rowsCanBeScannedSeveralTimes(FileFormat format) {
    TestTable table = table(format).deletePositions(Row.where("id", 7000L));

    assertThat(
            Queries.answer(
                table,
                "SELECT count(*), count(DISTINCT a.word) FROM t a JOIN t b ON a.id = b.id + 1"))
        .containsExactly("9997|9997");
    try (QueryResult result =
            Queries.run(
                table, "SELECT id, _pos FROM t WHERE id BETWEEN 6999 AND 7001 ORDER BY id");
        StoredRows again = result.store(List.of(), Progress.NONE)) {
      assertThat(Queries.lines(result.nextBatch(Progress.NONE)))
          .containsExactly("6999|1999", "7001|2001")
          .isEqualTo(Queries.lines(again.rows(0, 10, Progress.NONE)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "AVRO"})
  void damageInTheMiddleOfAFileIsNamedOrLeftOut(FileFormat format) {
    TestTable table = table(format);
    Path file = table.pathOf(table.dataFiles().getLast().location());
    Damage.editBytes(
        file,
        bytes -> {
          Arrays.fill(bytes, bytes.length / 3, bytes.length / 3 + 2000, (byte) 0xff);
          return bytes;
        });

    assertThatThrownBy(() -> Queries.answer(table, "FROM t"))
        .isInstanceOf(DamagedFileException.class)
        .hasMessageContaining(file.getFileName().toString());
    QueryResult partial =
        Queries.run(table, "SELECT count(word), max(id) FROM t", new QueryOptions(true, true));
    assertThat(partial.leftOut()).hasSize(1);
    assertThat(Queries.lines(partial)).containsExactly("5000|4999");
  }

  @Test
  void aFileIsDecodedOnlyAsFarAsTheQueryAsks() {
    TestTable table =
        TestTable.in(folder)
            .schema("id long, word string")
            .create()
            .format(FileFormat.AVRO)
            .append(IntStream.range(0, 300_000).mapToObj(id -> row(id, "word")).toList());
    // These bytes lie in the last block's compressed data.
    Damage.editBytes(
        table.pathOf(table.dataFiles().getFirst().location()),
        bytes -> {
          Arrays.fill(bytes, bytes.length - 200, bytes.length - 20, (byte) 0xff);
          return bytes;
        });

    assertThat(Queries.answer(table, "SELECT id FROM t WHERE id % 2 = 1 LIMIT 2"))
        .containsExactly("1", "3");
    assertThatThrownBy(() -> Queries.answer(table, "SELECT sum(id) FROM t"))
        .isInstanceOf(DamagedFileException.class);
  }
}
