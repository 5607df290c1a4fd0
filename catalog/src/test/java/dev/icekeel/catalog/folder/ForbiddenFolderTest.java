package dev.icekeel.catalog.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForbiddenFolderTest {
  @TempDir Path folder;

  @Test
  void aFolderThatMayNotBeListedIsAForbiddenNamespace() {
    var catalog =
        new FolderCatalog(folder.toString(), new OneClosedFolder(folder.resolve("shop.db")));
    List<List<String>> forbidden = new ArrayList<>();
    assertThat(catalog.allEntries(forbidden::add, Progress.NONE)).isEmpty();
    assertThat(forbidden).containsExactly(List.of("shop", "orders"));
    assertThatThrownBy(() -> catalog.locate(TableName.parse("shop.orders"), Progress.NONE))
        .hasMessageContaining("permission denied");
    assertThat(catalog.locate(TableName.parse("shop.absent"), Progress.NONE)).isEmpty();
  }

  private record OneClosedFolder(Path namespace) implements Store {
    @Override
    public Children children(String path, Progress progress) {
      Path closed = namespace.resolve("orders");
      if (Path.of(path).equals(closed)) {
        throw Damage.unreachable(path, "cannot be listed: permission denied").exception();
      }
      return new Children(
          Stream.of(namespace, closed)
              .filter(each -> Path.of(path).equals(each.getParent()))
              .map(Path::toString)
              .toList(),
          List.of());
    }

    @Override
    public StoredFile open(String path) {
      throw Damage.missing(path).exception();
    }

    @Override
    public List<StoredFile> list(String path, Progress progress) {
      return List.of();
    }

    @Override
    public String resolve(String path) {
      return path;
    }
  }
}
