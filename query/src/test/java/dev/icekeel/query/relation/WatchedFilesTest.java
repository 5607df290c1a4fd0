package dev.icekeel.query.relation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.table.io.LocalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedFilesTest {
  @Test
  void aFileIsStillWatchedAfterManyOthers(@TempDir Path folder) throws IOException {
    var watched = new WatchedFiles();
    for (int i = 0; i < 1100; i++) {
      watched.add(LocalFile.open("s3://b/é" + i, Files.createFile(folder.resolve("f" + i))));
    }
    watched.requireUnchanged();

    Files.writeString(folder.resolve("f7"), "more");
    assertThatThrownBy(watched::requireUnchanged).hasMessageContaining("é7 was replaced");
  }
}
