package dev.icekeel.catalog.source;

import static dev.icekeel.catalog.source.Tables.load;
import static dev.icekeel.catalog.source.Tables.names;
import static dev.icekeel.catalog.source.Tables.notices;
import static dev.icekeel.catalog.source.Tables.twoAppends;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.Notice;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderSourceTest {
  @TempDir Path dir;

  @Test
  void aFolderMeansItsNewestVersionWhateverTheHintSays() throws IOException {
    TestTable table = twoAppends(dir.resolve("t"), "s3://lake/t");
    Files.writeString(table.folder().resolve("metadata/version-hint.text"), "1\r\n");

    LoadedTable loaded = load(table.folder());

    assertThat(loaded.metadataFile()).isEqualTo(table.metadataFile().toString());
    assertThat(loaded.notices().getFirst().message()).contains("version hint says 1");
  }

  @Test
  void aDroppedTablesHigherVersionLosesToTheTableUpdatedLast() throws IOException {
    TestTable dropped = twoAppends(dir.resolve("old"), "s3://lake/t");
    TestTable table = twoAppends(dir.resolve("t"), "s3://lake/t").append(row(3));
    Files.writeString(
        table.folder().resolve("metadata/00031-old.metadata.json"),
        Files.readString(dropped.metadataFile())
            .replace(dropped.iceberg().uuid().toString(), new UUID(1, 2).toString()));

    assertThat(load(table.folder()).metadataFile()).isEqualTo(table.metadataFile().toString());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void aFolderMeansTheVersionThatDescendsFromTheOthersWhateverItsNumber(int logLength)
      throws IOException {
    Path metadata = Files.createDirectories(dir.resolve("t/metadata"));
    ObjectNode json =
        (ObjectNode)
            new ObjectMapper()
                .readTree(twoAppends(dir.resolve("model"), "s3://lake/t").metadataFile().toFile());
    ArrayNode log = json.putArray("metadata-log");
    long time = json.path("last-updated-ms").asLong();
    // Hadoop's v200 to v239 are registered in a catalog, which numbers from 0 again.
    for (int commit = 0; commit < 45; commit++) {
      String name =
          (commit < 40 ? "v" + (200 + commit) : "0000" + (commit - 40) + "-a") + ".metadata.json";
      Path file =
          Files.writeString(
              metadata.resolve(name), json.put("last-updated-ms", time + commit).toString());
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
      log.addObject()
          .put("timestamp-ms", time + commit)
          .put("metadata-file", "s3://lake/t/metadata/" + name);
      if (log.size() > logLength) {
        log.remove(0);
      }
    }
    assertThat(load(dir.resolve("t")).metadataFile()).endsWith("00004-a.metadata.json");

    Files.writeString(metadata.resolve("00005-a.metadata.json"), "{");
    assertThatThrownBy(load(dir.resolve("t"))::table).hasMessageContainingAll("00005-a", "00004-a");
  }

  @Test
  void aDamagedNewestVersionIsRefusedButTheOneBeforeCanBeLookedAt() throws IOException {
    TestTable table = twoAppends(dir.resolve("t"), "s3://lake/t");
    Path before = table.metadataFile();
    Files.writeString(table.append(row(3)).metadataFile(), "");

    LoadedTable loaded = load(table.folder());

    assertThatThrownBy(loaded::table)
        .hasMessageContainingAll(table.metadataFile().toString(), before.toString());
    assertThat(loaded.readableTable().orElseThrow().metadata().snapshots().inOrder()).hasSize(2);
    assertThat(notices(loaded)).startsWith(Notice.Kind.DAMAGED_METADATA);
  }

  @Test
  void aTableWithNoReadableMetadataStillLoads() throws IOException {
    Files.writeString(
        Files.createDirectories(dir.resolve("t/metadata")).resolve("v1.metadata.json"), "{");

    LoadedTable loaded = load(dir.resolve("t"));

    assertThat(loaded.metadata().damage()).isPresent();
    assertThat(loaded.storage().list(loaded.folder(), Progress.NONE)).hasSize(1);
  }

  @Test
  void aReloadSeesANewCommitAndAnEarlierVersionOpens() {
    TestTable table = twoAppends(dir.resolve("t"), "s3://lake/t");
    LoadedTable loaded = load(table.folder());
    assertThat(loaded.reload(Progress.NONE).differsFrom(loaded)).isFalse();

    table.append(row(3));
    LoadedTable reloaded = loaded.reload(Progress.NONE);

    assertThat(reloaded.differsFrom(loaded)).isTrue();
    assertThat(
            reloaded
                .atMetadataFile(
                    "s3://lake/t/metadata/" + FileNames.of(loaded.metadataFile()), Progress.NONE)
                .table()
                .metadata()
                .snapshots()
                .inOrder())
        .hasSize(2);
  }

  @Test
  void pastedPathsOpenTheSameTable() {
    TestTable table = twoAppends(dir.resolve("my lake+1/t"), "s3://lake/t");
    String path = table.folder().toString();

    assertThat(
            List.of(
                " \"" + path + "\" ",
                "'" + path + "/'",
                "`" + path + "`",
                path + "\"",
                Character.toString(0x202A) + path,
                path + "\u00a0\r\n",
                path + "/metadata/",
                "file:" + path,
                "file://" + path,
                "file://localhost" + path,
                table.folder().toUri().toString(),
                path.replace(" ", "\\ ") + " ",
                "~/" + Path.of(System.getProperty("user.home")).relativize(table.folder())))
        .allSatisfy(
            pasted ->
                assertThat(load(SourceSpec.of(pasted)).metadataFile())
                    .isEqualTo(table.metadataFile().toString()));
  }

  @Test
  void windowsPathsAreNotTakenForUrls() {
    assertThat(List.of("c:\\wh\\t", "file:///C:/wh/t", "file:/c:/wh\\t", "file://C:/wh/t"))
        .allSatisfy(path -> assertThat(Locations.plain(path)).isEqualTo("C:/wh/t"));
    assertThat(List.of("\\\\host\\share\\t", "file://host/share/t", "file:////host/share/t"))
        .allSatisfy(path -> assertThat(Locations.plain(path)).isEqualTo("//host/share/t"));
  }

  @Test
  void aWarehouseListsItsTablesAndFindsNamesLoosely() {
    twoAppends(dir.resolve("shop.db/Orders"), "s3://lake/a");
    twoAppends(dir.resolve("shop.db/items"), "s3://lake/b");
    twoAppends(dir.resolve("old/2020/items"), "s3://lake/c");
    SourceSpec warehouse = SourceSpec.of(dir.toString());

    assertThat(names(warehouse)).containsExactly("old.2020.items", "shop.Orders", "shop.items");
    assertThat(load(warehouse.withTable("SHOP.ITEMS")).name()).hasToString("shop.items");
    assertThat(load(warehouse.withTable("orders")).name()).hasToString("shop.Orders");
    assertThat(load(warehouse.withTable("\"old.2020\".items")).name())
        .hasToString("old.2020.items");
    assertThatThrownBy(() -> load(warehouse.withTable("items"))).hasMessageContaining("could mean");
    assertThatThrownBy(() -> load(warehouse.withTable("nope")))
        .hasMessageContaining("It holds old.2020.items");
    assertThatThrownBy(() -> load(warehouse.withTable("2020.items")))
        .hasMessageContaining("There is no table");
    assertThatThrownBy(() -> load(warehouse)).hasMessageContaining("--table");
  }

  @Test
  void aWrongPathOrFileIsSaidToBeSo() throws IOException {
    assertThatThrownBy(() -> load(dir.resolve("nope"))).hasMessageContaining("does not exist");
    Path other = Files.writeString(dir.resolve("package.json"), "{\"name\": \"x\"}");
    assertThatThrownBy(() -> load(other)).isInstanceOf(NotATable.class);
  }
}
