package dev.icekeel.viewers.file;

import static dev.icekeel.sample.Row.row;
import static dev.icekeel.sample.Row.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.puffin.DeletionVector;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.viewers.FxTest;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.iceberg.DeleteFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilePanesTest extends FxTest {
  private TestTable table;

  @BeforeEach
  void write(@TempDir Path folder) {
    table =
        TestTable.in(folder)
            .schema("id long, day date, note string, ship struct<town string>")
            .partitionBy("month(day)")
            .formatVersion(3)
            .create()
            .rowsPerGroup(100)
            .append(
                IntStream.range(0, 250)
                    .mapToObj(
                        i -> row(i, "2026-04-07", "Leave it with the neighbour at " + i, null))
                    .toList());
  }

  @Test
  void setsTheFootersStatisticsBesideTheManifests() {
    Damage.to(table).setBounds(table.dataFiles().getFirst(), "id", 0L, 17L);
    Manifest manifest =
        Manifest.readAlone(open(Damage.to(table).manifests().getFirst().toString()).get())
            .orRefuse();
    ContentFile recorded = manifest.entries().getFirst().file();

    show(() -> FilePanes.structure(tasks, open(recorded.path()), recorded, manifest.schemas()));

    assertThat(texts()).containsSubsequence("Upper bound", "249", "17", "differs");
    screenshot("file-parquet");
    clickOn("note");
    assertThat(texts())
        .containsSubsequence(
            "Lower bound", "Leave it with the neighbour at 0", "Leave it with th", "wider");
  }

  @Test
  void showsTheChunksOfTheChosenRowGroup() {
    show(() -> FilePanes.structure(tasks, open(table.dataFiles().getFirst().location())));

    clickOn("Row groups");
    settle();
    clickOn("200");

    waitForText("Chunks of row group 2");
    assertThat(texts()).contains("249", "zstd");
    screenshot("file-row-groups");
  }

  @Test
  void listsTheDeletedPositions() {
    table.deletePositions(where("id", 41).or(where("id", 42)).or(where("id", 107)));
    DeleteFile vector = table.deleteFiles().getFirst();

    show(
        () ->
            FilePanes.deletionVector(
                tasks,
                () ->
                    DeletionVector.read(
                        open(vector.location()).get(),
                        vector.contentOffset(),
                        vector.contentSizeInBytes())));

    assertThat(texts()).contains("3 deleted rows", "41", "42", "107");
  }

  @Test
  void namesTheColumnsAndPartitionsOfStatistics() {
    table.analyze();
    TableMetadata metadata = MetadataParser.read(LocalFile.open(table.metadataFile())).orRefuse();

    show(
        () -> FilePanes.statistics(tasks, open(metadata.statistics().getFirst().path()), metadata));
    assertThat(texts()).contains("note", "≈ 250 distinct values");
    screenshot("file-puffin");

    show(
        () ->
            FilePanes.statistics(
                tasks, open(metadata.partitionStatistics().getFirst().path()), metadata));
    assertThat(texts()).contains("day_month=2026-04", "250");
    screenshot("file-partition-statistics");
  }

  private Supplier<StoredFile> open(String path) {
    return () -> LocalFile.open(table.pathOf(path));
  }
}
