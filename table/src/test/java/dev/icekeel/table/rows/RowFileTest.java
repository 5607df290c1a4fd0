package dev.icekeel.table.rows;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.MemoryFile;
import dev.icekeel.table.io.DamagedFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void everyFormatGivesTheSameNestedRows(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema(
                "id long, grid list<list<int>>, tags map<string, list<string>>, s struct<d decimal(4,2), t struct<n int>>")
            .create()
            .format(format);
    table.append(
        row(
            1,
            List.of(List.of(1, 2), List.of(), Arrays.asList(null, 3)),
            Map.of("a", List.of("x", "y")),
            row("1.50", row(7))),
        row(2, List.of(), Map.of(), row(null, null)),
        row(3, null, null, null),
        row(
            4,
            Arrays.asList(null, List.of(4)),
            Map.of("b", List.of()),
            row("-0.01", row((Object) null))));

    assertThat(rows(open(table), List.of(0, 1, 2, 3), Long.MAX_VALUE))
        .containsExactly(
            "[1, [[1, 2], [], [null, 3]], [[a, [x, y]]], [1.50, [7]]]",
            "[2, [], [], [null, null]]",
            "[3, null, null, null]",
            "[4, [null, [4]], [[b, []]], [-0.01, [null]]]");
    assertThat(rows(open(table), List.of(3, 0), 2))
        .containsExactly("[[1.50, [7]], 1]", "[[null, null], 2]");
  }

  @Test
  void readsOnAcrossRowGroups() {
    TestTable table = TestTable.in(folder).schema("ids list<int>").create().rowsPerGroup(100);
    table.append(IntStream.range(0, 250).mapToObj(i -> row(List.of(i, -i))).toList());

    assertThat(open(table).footer().orElseThrow().rowGroups()).hasSize(3);
    assertThat(rows(open(table), List.of(0), Long.MAX_VALUE))
        .isEqualTo(IntStream.range(0, 250).mapToObj(i -> "[[" + i + ", " + -i + "]]").toList());
  }

  @Test
  void aChangedParquetPageIsDamage() {
    TestTable table = TestTable.in(folder).schema("id long").create().append(row(1), row(2));
    long end = open(table).footer().orElseThrow().rowGroups().getFirst().range().end();
    Damage.flip(path(table), (int) end - 1);

    assertThatThrownBy(() -> rows(open(table), List.of(0), Long.MAX_VALUE))
        .isInstanceOf(DamagedFileException.class)
        .hasMessageContaining("checksum");
  }

  private static Path path(TestTable table) {
    return table.pathOf(table.dataFiles().getFirst().location());
  }

  private static RowFile open(TestTable table) {
    return RowFile.open(MemoryFile.of(path(table)));
  }

  private static List<String> rows(RowFile file, List<Integer> positions, long limit) {
    List<String> rows = new ArrayList<>();
    file.forEach(positions, limit, row -> rows.add(row.toString()));
    return rows;
  }
}
