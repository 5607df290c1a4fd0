package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitTest {
  private static final int FILES = 3;
  private static final int ROWS_PER_FILE = 40;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aLimitGivesThatManyLiveRowsWhereverItCutsAFile(long seed) {
    var random = new Random(seed);
    TestTable table = TestTable.in(folder).schema("id int").formatVersion(3).create();
    for (int file = 0; file < FILES; file++) {
      table.append(
          IntStream.range(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)
              .mapToObj(id -> row(id))
              .toList());
    }
    Set<String> live =
        IntStream.range(0, FILES * ROWS_PER_FILE)
            .filter(_ -> random.nextBoolean())
            .mapToObj(Integer::toString)
            .collect(Collectors.toSet());
    table.deletePositions(row -> !live.contains(String.valueOf(row.get("id"))));

    for (int limit = 1; limit < live.size() + 5; limit += 1 + random.nextInt(6)) {
      int offset = random.nextInt(4);
      List<String> rows =
          Queries.answer(table, "select id from t limit " + limit + " offset " + offset);

      assertThat(rows)
          .hasSize(Math.min(limit, live.size() - offset))
          .doesNotHaveDuplicates()
          .isSubsetOf(live);
    }
  }

  @Test
  void aLimitOnAMetadataTableStopsAtTheManifestThatMeetsIt() throws IOException {
    TestTable table = TestTable.in(folder).schema("id int").create();
    table.append(row(1)).append(row(2), row(3)).append(row(4), row(5), row(6));
    String oldest =
        table.iceberg().currentSnapshot().allManifests(table.iceberg().io()).getLast().path();
    Files.delete(table.pathOf(oldest));

    assertThat(Queries.answer(table, "select record_count from \"t$files\" limit 1 offset 1"))
        .containsExactly("2");
    assertThatThrownBy(() -> Queries.answer(table, "select record_count from \"t$files\" limit 3"))
        .hasMessageContaining(FileNames.of(oldest));
    assertThatThrownBy(
            () -> Queries.answer(table, "select record_count from \"t$files\" order by 1 limit 1"))
        .hasMessageContaining(FileNames.of(oldest));
  }
}
