package dev.icekeel.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeadlineTest {
  private static final int PIECES = 30;

  /** Serves a body that takes three seconds to arrive. */
  private static HttpServer serve(int pieceBytes) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, (long) PIECES * pieceBytes);
            for (int i = 0; i < PIECES; i++) {
              exchange.getResponseBody().write(new byte[pieceBytes]);
              exchange.getResponseBody().flush();
              Thread.sleep(100);
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
    return server;
  }

  private static byte[] download(int pieceBytes) throws IOException, InterruptedException {
    HttpServer server = serve(pieceBytes);
    try {
      HttpClient client = Network.client(Map.of());
      HttpRequest request =
          HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getAddress().getPort()))
              .build();
      var deadline = new Deadline(Duration.ofSeconds(1));
      return Network.await(
              client.sendAsync(request, deadline.watching(HttpResponse.BodyHandlers.ofByteArray())),
              deadline,
              Progress.NONE)
          .body();
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aSlowButSteadyDownloadOutlastsTheTimeout() throws IOException, InterruptedException {
    assertThat(download(1000)).hasSize(PIECES * 1000);
  }

  @Test
  void aServerThatDripsIsGivenUp() {
    assertThatThrownBy(() -> download(2)).isInstanceOf(HttpTimeoutException.class);
  }

  @Test
  void aCatalogThatDripsIsGivenUp() throws IOException {
    HttpServer server = serve(2);
    try {
      SourceSpec spec =
          SourceSpec.of("http://127.0.0.1:" + server.getAddress().getPort())
              .withProperties(Map.of("rest.client.socket-timeout-ms", "1000"));
      assertThatThrownBy(() -> Source.open(spec, Progress.NONE))
          .isInstanceOf(ConnectionFailure.class)
          .hasMessageContaining("did not answer in time");
    } finally {
      server.stop(0);
    }
  }
}
