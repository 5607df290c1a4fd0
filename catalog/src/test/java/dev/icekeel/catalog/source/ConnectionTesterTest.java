package dev.icekeel.catalog.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.icekeel.catalog.store.ConnectionFailure.Stage;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTesterTest {
  @ParameterizedTest
  @CsvSource({
    "s3://lake/table, 403, AccessDenied, SIGN_IN",
    "s3://lake/table, 403, InvalidAccessKeyId, SIGN_IN",
    "s3://lake/table, 403, SignatureDoesNotMatch, SIGN_IN",
    "s3://lake/table, 400, ExpiredToken, SIGN_IN",
    "s3://lake/v1.metadata.json, 403, AccessDenied, SIGN_IN",
    "s3://lake/table, 403, RequestTimeTooSkewed, REACH",
    "s3://lake/table, 404, NoSuchBucket, REACH",
    "s3://access-key-logs/table, 404, NoSuchBucket, REACH"
  })
  void theStoresErrorCodeDecidesWhichStageFails(String source, int status, String code, Stage stage)
      throws IOException {
    byte[] body = ("<Error><Code>" + code + "</Code></Error>").getBytes(UTF_8);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            boolean isHead = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, isHead ? -1 : body.length);
            if (!isHead) {
              exchange.getResponseBody().write(body);
            }
          }
        });
    server.start();
    try {
      Map<String, String> properties =
          Map.of(
              "s3.endpoint",
              "http://127.0.0.1:" + server.getAddress().getPort(),
              "client.region",
              "us-east-1",
              "s3.access-key-id",
              "id",
              "s3.secret-access-key",
              "secret");
      SourceSpec spec = SourceSpec.of(source).withProperties(properties);
      assertThat(
              ConnectionTester.run(() -> Source.open(spec, Progress.NONE), _ -> {}, Progress.NONE))
          .filteredOn(result -> result.outcome() == ConnectionTester.Outcome.FAILED)
          .extracting(ConnectionTester.Result::stage)
          .containsExactly(stage);
    } finally {
      server.stop(0);
    }
  }
}
