package dev.icekeel.catalog.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.io.LocalFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetadataVersionTest {
  @Test
  void theTimeIsWholeWhereverItLiesInTheFile(@TempDir Path folder) throws IOException {
    for (int padding = 4000; padding < 4100; padding++) {
      Path file =
          Files.writeString(
              folder.resolve("v1.metadata.json"),
              "{\"table-uuid\":\"u\","
                  + " ".repeat(padding)
                  + "\"last-updated-ms\":1767225600000}");

      assertThat(MetadataVersion.read(LocalFile.open(file)).lastUpdatedMillis())
          .hasValue(1_767_225_600_000L);
    }
  }
}
