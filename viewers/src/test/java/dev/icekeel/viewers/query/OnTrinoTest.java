package dev.icekeel.viewers.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.Row;
import dev.icekeel.sample.TestTable;
import dev.icekeel.viewers.session.TableSession;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.control.CheckBox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnTrinoTest extends QueryTest {
  /** Stands for a Trino that lets nobody in. */
  private final HttpServer closed =
      HttpServer.create(
          new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0),
          0,
          "/",
          exchange -> {
            exchange.sendResponseHeaders(401, -1);
            exchange.close();
          });

  private final String address = "http://127.0.0.1:" + closed.getAddress().getPort();

  OnTrinoTest() throws IOException {
    closed.start();
  }

  @AfterEach
  void stopTheServer() {
    closed.stop(0);
  }

  private TableSession openWith(String server) {
    return open(
        sessions.open(
            SourceSpec.of("@sample")
                .withTable("shop.products")
                .withProperties(Map.of("trino.uri", server, "trino.catalog", "system"))));
  }

  private CheckBox box() {
    return lookup(".check-box").queryAllAs(CheckBox.class).stream()
        .filter(box -> box.getText().equals("Run on Trino"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void isNotOfferedWithoutAServer() {
    open(sessions.sample("shop.products"));
    assertThat(box().isVisible()).isFalse();
  }

  @Test
  void aWriteIsRefusedAndSqlFromAnotherViewRunsHere() {
    TableSession session = openWith(address);
    clickOn("Run on Trino");
    typeAndRun("delete from t");
    waitForText("sends Trino only queries");
    run(session, "select count(*) from t");
    assertThat(cells()).containsExactly("8");
    assertThat(box().isSelected()).isFalse();
  }

  @Test
  void aLargeDownloadOffersTrino(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder).schema("id long").recordedAt("s3://b/t").create().append(Row.row(1));
    Damage.to(table).setMetric(table.dataFiles().getFirst(), "column_sizes", "id", 5L << 30);
    closed.createContext(
        "/data", SimpleFileServer.createFileHandler(table.folder().resolve("data")));
    open(
        sessions.open(
            SourceSpec.of(table.metadataFile().toString())
                .withMapping("s3://b/t/data", address + "/data")
                .withProperties(
                    Map.of(
                        "trino.uri",
                        address,
                        "trino.catalog",
                        "lake",
                        "trino.table",
                        "shop.things"))));
    typeAndRun("select sum(id) from t");
    assertThat(texts()).contains("This is a large download");
    clickOn("Run it on Trino");
    waitForText("Check trino.user");
    assertThat(box().isSelected()).isTrue();
  }

  @Test
  void tickingTheBoxRunsTheLastStatementThere() {
    String server = System.getenv("ICEKEEL_TEST_TRINO");
    if (server == null) {
      String reason =
          "Left out OnTrinoTest's query: it needs Trino. `.ci/servers .ci/trino scripts/test` runs it.";
      System.err.println(reason);
      abort(reason);
      return;
    }
    openWith(server);
    typeAndRun("select 7 / 2");
    assertThat(cells()).containsExactly("3.5");
    clickOn("Run on Trino");
    assertThat(cells()).containsExactly("3");
    assertThat(texts()).contains("1 row", "on Trino");
    screenshot("query-trino");
  }
}
