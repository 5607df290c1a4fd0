package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckDroppedTableTest {
  @TempDir Path folder;

  @Test
  void aFolderWithNoMetadataFileIsListedByKind() throws IOException {
    TestTable table = table();
    Path oldest = table.pathOf(table.dataFiles().getFirst().location());
    Files.setLastModifiedTime(
        oldest, FileTime.from(Instant.now().minus(Duration.ofHours(12 * 24 + 1))));
    deleteMetadata(".json");
    Path list = folder.resolve("files.csv");

    Run run = icekeel("check", table.folder(), "--file-list", list);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "No metadata file is left",
            "2 manifest lists of",
            "2 manifests of",
            "2 data or delete files of",
            "and 12 days ago");
    assertThat(Files.readString(list))
        .contains("data or delete file," + oldest + "," + Files.size(oldest));
    assertThat(
            icekeel("check", table.folder(), "--html", table.folder().resolve("report.html")).err())
        .contains("never writes to a table");
  }

  @Test
  void dataFilesAloneAreKnownByTheirFieldIds() throws IOException {
    TestTable table = table();
    deleteMetadata("");
    assertThat(
            icekeel("check", table.folder(), "--format", "json")
                .json()
                .at("/storage/unreferenced/files")
                .asInt())
        .isEqualTo(2);
  }

  @Test
  void aFolderWithNothingOfIcebergsIsRefused() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("x/data")).resolve("a.parquet"), "text");
    Files.writeString(
        Files.createDirectories(folder.resolve("x/metadata")).resolve("notes.txt"), "text");
    for (Path other : List.of(folder.resolve("x"), table().folder().resolve("data"))) {
      Run run = icekeel("check", other);
      assertThat(run.exitCode()).isEqualTo(2);
      assertThat(run.err()).contains("There is no Iceberg table");
    }
  }

  private void deleteMetadata(String ending) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("t/metadata"))) {
      files.filter(file -> file.toString().endsWith(ending)).forEach(Damage::delete);
    }
  }

  private TestTable table() {
    return TestTable.in(folder.resolve("t"))
        .schema("id long")
        .create()
        .append(row(1))
        .append(row(2));
  }
}
