package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.sample.Damage;
import dev.icekeel.sample.FolderServer;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each command opens its own source, so all that it can know of an earlier one is on the disk. */
class SecondOpeningTest {
  @TempDir Path folder;
  private FolderServer server;
  private TestTable table;
  private String address;

  @BeforeEach
  void serveATable() throws IOException {
    server = new FolderServer(folder, Duration.ZERO);
    table =
        TestTable.in(folder)
            .schema("n long")
            .recordedAt(server.address())
            .create()
            .append(row(1))
            .append(row(2), row(4))
            .deletePositions(each -> each.getLong("n") == 4);
    address = server.address() + "/metadata/" + table.metadataFile().getFileName();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private List<String> avroDownloads() {
    return server.takeDownloads().stream().filter(name -> name.endsWith(".avro")).toList();
  }

  private List<String> downloadsOfAQuery() {
    assertThat(icekeel("sql", address, "select sum(n) from t", "--format=csv").out().lines())
        .last()
        .isEqualTo("3");
    return avroDownloads();
  }

  @Test
  void aManifestIsDownloadedOnceForEachVersion() throws IOException {
    assertThat(downloadsOfAQuery()).hasSize(4).doesNotHaveDuplicates();
    assertThat(downloadsOfAQuery()).isEmpty();

    Path manifest = Damage.to(table).manifests().getFirst();
    Files.setLastModifiedTime(manifest, FileTime.fromMillis(1000));
    assertThat(downloadsOfAQuery()).containsExactly(manifest.getFileName().toString());
  }

  @Test
  void aCheckReadsTheStore() {
    List<String> all = downloadsOfAQuery();
    icekeel("check", address, "--depth=metadata");
    assertThat(avroDownloads()).containsAll(all);
  }

  @Test
  void aManifestThatArrivedDamagedIsNotKept() throws IOException {
    Path manifest = Damage.to(table).manifests().getFirst();
    byte[] whole = Files.readAllBytes(manifest);
    FileTime version = Files.getLastModifiedTime(manifest);
    Files.setLastModifiedTime(Files.write(manifest, new byte[whole.length]), version);
    assertThat(icekeel("sql", address, "select sum(n) from t").err()).contains("not an Avro file");
    avroDownloads();

    Files.setLastModifiedTime(Files.write(manifest, whole), version);
    assertThat(downloadsOfAQuery()).contains(manifest.getFileName().toString());
  }
}
