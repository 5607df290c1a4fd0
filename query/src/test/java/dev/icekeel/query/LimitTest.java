package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.sample.Damage;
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
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "all",
        "null",
        "9223372036854775807",
        "9223372036854775806",
        "4611686018427387904"
      })
  void aLimitPastAnyNumberOfRowsLeavesAllAfterTheOffset(String limit) {
    TestTable table = TestTable.in(folder).schema("id int").create();
    table.append(row(1)).append(row(2)).append(row(3), row(4));
    String ending = " limit " + limit + " offset 2";

    assertThat(Queries.answer(table, "select id from t" + ending)).hasSize(2);
    assertThat(Queries.answer(table, "select file_path from \"t$files\"" + ending)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aLimitGivesLiveRowsOfEveryFormatUnderEveryKindOfDelete(int lastVersion) {
    TestTable table = TestTable.in(folder).schema("id int").formatVersion(2).create();
    table.append(row(0), row(1), row(2), row(3)).deleteEqual(List.of("id"), row(3));
    int next = 4;
    for (FileFormat format : List.of(FileFormat.AVRO, FileFormat.PARQUET, FileFormat.ORC)) {
      table.format(format).append(IntStream.range(next, next + 6).mapToObj(id -> row(id)).toList());
      next += 6;
    }
    table.format(FileFormat.PARQUET);
    table.deletePositions(row -> List.of(0, 4, 10, 21).contains(row.get("id")));
    if (lastVersion == 3) {
      table.upgradeTo(3);
    }
    table.deletePositions(row -> List.of(1, 6, 9, 16, 20).contains(row.get("id")));
    List<String> live = List.of("2", "5", "7", "8", "11", "12", "13", "14", "15", "17", "18", "19");

    for (int limit = 1; limit <= live.size() + 1; limit++) {
      assertThat(Queries.answer(table, "select id from t limit " + limit))
          .hasSize(Math.min(limit, live.size()))
          .doesNotHaveDuplicates()
          .isSubsetOf(live);
    }
  }

  @Test
  void aLimitOnAMetadataTableStopsAtTheManifestThatMeetsIt() throws IOException {
    TestTable table = TestTable.in(folder).schema("id int").create();
    table.append(row(1)).append(row(2), row(3)).append(row(4), row(5), row(6));
    String oldest = oldestManifest(table);
    Files.delete(table.pathOf(oldest));

    assertThat(Queries.answer(table, "select record_count from \"t$files\" limit 1 offset 1"))
        .containsExactly("2");
    assertThatThrownBy(() -> Queries.answer(table, "select record_count from \"t$files\" limit 3"))
        .hasMessageContaining(FileNames.of(oldest));
    assertThatThrownBy(
            () -> Queries.answer(table, "select record_count from \"t$files\" order by 1 limit 1"))
        .hasMessageContaining(FileNames.of(oldest));
  }

  @Test
  void aLimitOnManyFilesStopsAtTheManifestThatMeetsIt() throws IOException {
    TestTable table = manyFilesClaiming(1);
    Files.delete(table.pathOf(oldestManifest(table)));

    assertThat(Queries.answer(table, "select id from t limit 2")).containsExactly("2", "2");
    assertThatThrownBy(() -> Queries.answer(table, "select id from t limit 1001"))
        .hasMessageContaining(FileNames.of(oldestManifest(table)));
  }

  @Test
  void aLimitGoesOnWhereTheFirstFilesHoldFewerRowsThanTheyClaim() throws IOException {
    assertThat(
            Queries.answer(
                manyFilesClaiming(5), "select count(*), min(id) from (from t limit 1001)"))
        .containsExactly("1001|1");
  }

  @Test
  void aLimitSeesADeleteFileInADataManifestThatItDoesNotNeed() throws IOException {
    TestTable table = manyFilesClaiming(1);
    Damage.to(table)
        .editManifest(
            table.pathOf(oldestManifest(table)),
            manifest ->
                ((GenericRecord) manifest.records().getFirst().get("data_file")).put("content", 1));

    assertThatThrownBy(() -> Queries.answer(table, "select id from t limit 2"))
        .hasMessageContaining("mixes data and delete files");
  }

  /** A file with the row 1, and in a newer manifest 1,000 files with the row 2. */
  private TestTable manyFilesClaiming(long rows) throws IOException {
    TestTable table = TestTable.in(folder).schema("id int").create().append(row(1));
    DataFile model = table.writeDataFiles(List.of(row(2))).getFirst();
    AppendFiles append = table.iceberg().newFastAppend();
    for (int i = 0; i < 1000; i++) {
      String path = model.location() + "." + i + ".parquet";
      Files.copy(table.pathOf(model.location()), table.pathOf(path));
      append.appendFile(
          DataFiles.builder(table.iceberg().spec())
              .copy(model)
              .withPath(path)
              .withRecordCount(rows)
              .build());
    }
    append.commit();
    return table;
  }

  private static String oldestManifest(TestTable table) {
    return table.iceberg().currentSnapshot().allManifests(table.iceberg().io()).getLast().path();
  }
}
