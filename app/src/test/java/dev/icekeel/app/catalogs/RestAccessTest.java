package dev.icekeel.app.catalogs;

import static dev.icekeel.app.catalogs.Opening.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.app.catalogs.RecordingProxy.Answer;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.store.StoreAccess;
import dev.icekeel.catalog.store.Stores;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a REST catalog hands to the store: settings, credentials and signatures. */
class RestAccessTest {
  private static final String TABLE = "/v1/namespaces/ns/tables/t";

  private final Map<String, String> answers =
      new ConcurrentHashMap<>(Map.of("/v1/config", "{'defaults': {}}"));
  private RecordingProxy catalog;

  @BeforeEach
  void serve() throws IOException {
    catalog =
        new RecordingProxy()
            .with(
                (call, passOn) ->
                    answers.containsKey(call.path())
                        ? Answer.of(200, answers.get(call.path()).replace('\'', '"'))
                        : passOn.call());
  }

  @AfterEach
  void stop() {
    catalog.close();
  }

  private StoreAccess access(String loaded, String... properties) {
    return stores(loaded, properties).access();
  }

  private Stores stores(String loaded, String... properties) {
    answers.put(
        TABLE, "{'metadata-location': 's3://b/t/metadata/1.metadata.json', " + loaded + "}");
    try (Source source = Source.open(spec(catalog.uri(), properties), Progress.NONE)) {
      return (Stores)
          source.catalog().locate(TableName.parse("ns.t"), Progress.NONE).orElseThrow().store();
    }
  }

  private static String keys(String id) {
    return "'s3.access-key-id': '" + id + "', 's3.secret-access-key': 'secret'";
  }

  @Test
  void theLongestPrefixWinsAndRejectedKeysAreRenewed() {
    StoreAccess.CredentialSource vended =
        access(
                "'config': {'client.refresh-credentials-endpoint': 'v1/renew', "
                    + keys("any")
                    + "}, 'storage-credentials': [{'prefix': 's3a://b/t/data', 'config': {"
                    + keys("data")
                    + "}}]")
            .credentials()
            .orElseThrow();
    answers.put(
        "/v1/renew",
        "{'storage-credentials': [{'prefix': 's3://b/t', 'config': {" + keys("new") + "}}]}");

    assertThat(catalog.calls().getLast().header("X-Iceberg-Access-Delegation"))
        .isEqualTo("vended-credentials");
    assertThat(vended.credentialsFor("s3://b/t/metadata/x")).containsValue("any");
    assertThat(vended.credentialsFor("s3://b/t/data/x")).containsValue("data");
    vended.rejected(vended.credentialsFor("s3://b/t/data/x"));
    assertThat(vended.credentialsFor("s3://b/t/data/x")).containsValue("new");
    assertThatThrownBy(() -> vended.credentialsFor("s3://other/x"))
        .hasMessageContaining("outside what the catalog gave");
  }

  @Test
  void eachPrefixsKeysGoOnlyToItsOwnEndpoint() throws IOException {
    try (var one = new RecordingProxy();
        var two = new RecordingProxy()) {
      String entry = "{'prefix': 's3://%s/', 'config': {'s3.endpoint': '%s', %s}}";
      Stores stores =
          stores(
              "'config': {'client.region': 'eu-west-1', 's3.endpoint': '"
                  + catalog.uri()
                  + "'}, 'storage-credentials': ["
                  + entry.formatted("a", one.uri(), keys("first"))
                  + ", "
                  + entry.formatted("b", two.uri(), keys("second"))
                  + "]");
      Reading.of(() -> stores.open("s3://a/f"));
      Reading.of(() -> stores.open("s3a://b/f"));
      assertThat(one.calls())
          .isNotEmpty()
          .allMatch(call -> call.header("Authorization").contains("=first/"));
      assertThat(two.calls())
          .isNotEmpty()
          .allMatch(call -> call.header("Authorization").contains("=second/"));

      // Renewed keys for a new endpoint do not go to the old one.
      answers.put(
          TABLE,
          "{'storage-credentials': [" + entry.formatted("a", two.uri(), keys("moved")) + "]}");
      StoreAccess.CredentialSource vended = stores.access().credentials().orElseThrow();
      vended.rejected(vended.credentialsFor("s3://a/f"));
      assertThatThrownBy(() -> vended.credentialsFor("s3://a/f"))
          .hasMessageContaining("outside what the catalog gave");
    }
  }

  @Test
  void keysAboutToExpireAreRenewedByLoadingTheTableAgain() throws InterruptedException {
    StoreAccess.CredentialSource vended =
        access("'config': {'s3.session-token-expires-at-ms': '1', " + keys("old") + "}")
            .credentials()
            .orElseThrow();
    answers.put(TABLE, "{'config': {" + keys("new") + "}}");

    // Keys are used for a second at least, whatever their expiry.
    Thread.sleep(1100);

    assertThat(vended.credentialsFor("s3://b/t/x")).containsValue("new");
  }

  @Test
  void theUsersSettingsWinAndNoClassNameIsTakenFromTheServer() {
    StoreAccess access =
        access(
            "'config': {'s3.endpoint': 'http://minio:9000', 's3.region': 'jp-north-1', 'client.credentials-provider': 'a.Class', "
                + keys("vended")
                + "}",
            "s3.endpoint=http://127.0.0.1:9",
            "s3.access-key-id=mine");

    assertThat(access.properties())
        .isEqualTo(
            Map.of(
                "s3.endpoint",
                "http://127.0.0.1:9",
                "s3.access-key-id",
                "mine",
                "client.region",
                "jp-north-1"));
    assertThat(access.suppliedByCatalog()).containsExactly("client.region");
    assertThat(access.credentials()).isEmpty();
    assertThat(catalog.calls().getLast().header("X-Iceberg-Access-Delegation")).isEmpty();
  }

  @Test
  void aSignerOnAnotherServerIsNotSentTheCatalogsToken() throws IOException {
    try (var signer =
        new RecordingProxy()
            .with((_, _) -> Answer.of(200, "{\"headers\": {\"Authorization\": [\"signed\"]}}"))) {
      StoreAccess.Request signed =
          access(
                  "'config': {'s3.remote-signing-enabled': 'true', 's3.signer.uri': '"
                      + signer.uri()
                      + "'}",
                  "token=mine")
              .signer()
              .orElseThrow()
              .sign(
                  "GET",
                  "eu-west-1",
                  new StoreAccess.Request(URI.create("http://127.0.0.1:9/b/k"), Map.of()));

      assertThat(signed.headers()).containsEntry("Authorization", List.of("signed"));
      assertThat(signer.calls().getFirst().path()).isEqualTo("/v1/aws/s3/sign");
      assertThat(signer.calls().getFirst().header("Authorization")).isEmpty();
    }
  }
}
