package dev.icekeel.catalog.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VersionedFileTest {
  @TempDir Path folder;

  @Test
  void twoWritersKeepEachOthersChanges() throws IOException {
    Path path = folder.resolve("new/settings.json");
    new VersionedFile(path, 1).update(contents -> contents.put("a", 1));
    new VersionedFile(path, 1).update(contents -> contents.put("b", "é"));

    assertThat(new VersionedFile(path, 1).read())
        .hasToString("{\"version\":1,\"a\":1,\"b\":\"é\"}");
    try (Stream<Path> files = Files.list(path.getParent())) {
      assertThat(files).containsExactly(path);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"version\": 1, \"a\"",
        "[]",
        "{\"a\": 1}",
        "{\"version\": 1} x",
        "{\"version\": 2}"
      })
  void aDamagedOrNewerFileIsNeverOverwritten(String text) throws IOException {
    Path path = Files.writeString(folder.resolve("settings.json"), text);

    assertThatThrownBy(() -> new VersionedFile(path, 1).update(ObjectNode::removeAll))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("settings.json")
        .hasMessageContaining("left as it is");
    assertThat(path).hasContent(text);
  }
}
