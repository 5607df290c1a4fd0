package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.scan.FileScan;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.scan.ScanPlan;
import dev.icekeel.table.scan.ScanTask;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewTest {
  @TempDir Path folder;

  private static ScanTask onlyTask(TableState state) {
    return ScanPlan.of(state, Filter.none(), Progress.NONE).tasks().getFirst();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aDataFileShowsWhichDeleteRemovesEachRow(int version) {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .formatVersion(version)
            .create()
            .append(row(1), row(2), row(3), row(4))
            .deletePositions(where("id", 2))
            .deleteEqual(List.of("id"), row(4));
    TableState state = Queries.state(table);
    ScanTask task = onlyTask(state);
    Map<FileContent, ManifestEntry> deletes =
        task.deletes().stream()
            .collect(Collectors.toMap(delete -> delete.file().content(), delete -> delete));
    ManifestEntry positions = deletes.get(FileContent.POSITION_DELETES);
    ManifestEntry equality = deletes.get(FileContent.EQUALITY_DELETES);

    assertThat(
            Queries.lines(
                Queries.SESSION.previewDataFile(
                    state, task.data(), PreviewLimits.NONE, Progress.NONE)))
        .containsExactly(
            "0|NULL|1",
            "1|" + positions.file().path() + "|2",
            "2|NULL|3",
            "3|" + equality.file().path() + "|4");
    assertThat(
            Queries.lines(
                Queries.SESSION.previewDeleteFile(
                    state, positions, PreviewLimits.NONE, Progress.NONE)))
        .containsExactly(task.data().file().path() + "|1");
    assertThat(
            Queries.lines(
                Queries.SESSION.previewDeleteFile(
                    state, equality, PreviewLimits.NONE, Progress.NONE)))
        .containsExactly("4");
  }

  @Test
  void aLongFileIsShownInOrder() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .formatVersion(3)
            .create()
            .rowsPerGroup(3000)
            .append(IntStream.range(0, 20_000).mapToObj(i -> row(i)).toList())
            .deletePositions(each -> each.getLong("id") % 3 == 0)
            .deleteEqual(List.of("id"), row(4));
    TableState state = Queries.state(table);

    assertThat(
            Queries.lines(
                Queries.SESSION.previewDataFile(
                    state, onlyTask(state).data(), PreviewLimits.NONE, Progress.NONE)))
        .map(line -> Integer.parseInt(line.substring(0, line.indexOf('|'))))
        .hasSize(20_000)
        .isSorted();
    assertThat(
            Queries.lines(
                Queries.SESSION.previewDataFile(
                    state, onlyTask(state).data(), PreviewLimits.NONE.first(3), Progress.NONE)))
        .map(line -> line.substring(line.lastIndexOf('|') + 1))
        .containsExactly("0", "1", "2");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO"})
  void aLoneFileShowsItsOwnColumns(FileFormat format) {
    TestTable table =
        TestTable.in(folder)
            .schema("day date, tags list<string>, s struct<d decimal(4,2)>, v variant")
            .formatVersion(3)
            .create()
            .format(format)
            .append(
                row("1969-07-20", List.of("a"), row("0.50"), "{\"k\": [1, null]}"),
                row(null, null, null, null));

    assertThat(
            Queries.lines(
                Queries.SESSION.previewFile(
                    LocalFile.open(table.pathOf(table.dataFiles().getFirst().location())),
                    PreviewLimits.NONE,
                    Progress.NONE)))
        .containsExactly(
            "1969-07-20|[\"a\"]|{\"d\": 0.50}|{\"k\": [1, null]}", "NULL|NULL|NULL|NULL");
  }

  @Test
  void chosenFilesCanBeQueriedWithoutTheirDeletes() {
    TestTable table =
        TestTable.in(folder)
            .schema("id int")
            .create()
            .append(row(1), row(2))
            .deletePositions(where("id", 2));
    TableState state = Queries.state(table);
    QueryScope scope =
        QueryScope.of(state)
            .with(
                "all_rows", new FileScan(state, List.of(onlyTask(state)), FileScan.Deletes.IGNORE));

    assertThat(
            Queries.lines(
                Queries.SESSION.run(
                    "SELECT id, _pos FROM all_rows ANTI JOIN t USING (id)",
                    scope,
                    QueryOptions.DEFAULT,
                    Progress.NONE)))
        .containsExactly("2|1");
  }
}
