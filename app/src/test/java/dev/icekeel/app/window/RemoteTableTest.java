package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.icekeel.app.catalogs.RecordingProxy;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.task.BackgroundTask;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javafx.scene.input.KeyCode;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table on a web server, whose manifest says that its one file is huge. */
class RemoteTableTest extends WindowTest {
  @TempDir Path dir;
  private HttpServer files;
  private RecordingProxy server;
  private String address;

  @BeforeEach
  void serveATable() throws IOException {
    TestTable table =
        TestTable.in(dir.resolve("t"))
            .schema("n long")
            .recordedAt("s3://elsewhere/t")
            .create()
            .format(FileFormat.AVRO)
            .append(Row.row(4711));
    DataFile file = table.dataFiles().getFirst();
    table.iceberg().newDelete().deleteFile(file).commit();
    table
        .iceberg()
        .newAppend()
        .appendFile(
            DataFiles.builder(table.iceberg().spec())
                .copy(file)
                .withFileSizeInBytes(2L << 30)
                .build())
        .commit();
    files =
        SimpleFileServer.createFileServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            dir,
            SimpleFileServer.OutputLevel.NONE);
    files.start();
    server = new RecordingProxy(URI.create("http://127.0.0.1:" + files.getAddress().getPort()));
    address = server.uri() + "/t/metadata/" + table.metadataFile().getFileName();
  }

  @AfterEach
  void stopServing() {
    server.close();
    files.stop(0);
  }

  @Test
  void aLargeDownloadWaitsForItsButtonAndCanBeCleared() {
    open(address);
    click("Query");
    write("select sum(n) from t");
    shortcut(KeyCode.ENTER);
    waitForText("would download up to 2");

    click("Download and run");
    waitForText("4711");

    goTo("Clear downloaded data");
    waitForText("leared");
  }

  @Test
  void cancellingEndsAReadOfManifestsThatHangs() throws Exception {
    var asked = new CountDownLatch(1);
    server.with(
        (call, passOn) -> {
          if (call.path().endsWith("-m0.avro")) {
            asked.countDown();
            new CountDownLatch(1).await();
          }
          return passOn.call();
        });
    SourceSpec spec =
        SourceSpec.of(address).withProperties(Map.of("http-client.socket-timeout-ms", "900000"));
    var outcome = new CompletableFuture<Throwable>();
    try (Source source = Source.open(spec, Progress.NONE);
        var queries = new QuerySession()) {
      QueryScope scope = QueryScope.of(source.loadSelected(Progress.NONE).table().now());
      BackgroundTask task =
          onFx(
              () ->
                  window
                      .workspace()
                      .tasks()
                      .start(
                          "Counting",
                          progress -> {
                            outcome.complete(
                                catchThrowable(
                                    () ->
                                        queries
                                            .run(
                                                "select count(*) from t",
                                                scope,
                                                QueryOptions.DEFAULT,
                                                progress)
                                            .close()));
                            return "";
                          },
                          _ -> {},
                          _ -> {}));
      assertThat(asked.await(90, TimeUnit.SECONDS)).isTrue();

      interact(task::cancel);

      assertThat(outcome.get(90, TimeUnit.SECONDS)).isInstanceOf(CancellationException.class);
    }
  }
}
