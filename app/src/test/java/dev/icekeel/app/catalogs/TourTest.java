package dev.icekeel.app.catalogs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.icekeel.app.catalogs.RecordingProxy.Answer;
import dev.icekeel.app.catalogs.RecordingProxy.Call;
import dev.icekeel.app.cli.Run;
import dev.icekeel.catalog.source.SourceSpec;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.iceberg.rest.requests.RemoteSignRequestParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Every command on the sample lake in MinIO, through each kind of catalog. The answers must be
 * those of the local lake, and the proxies must see nothing but reads and requests for tokens and
 * signatures.
 */
class TourTest {
  private static final String QUESTIONS =
      """
      select count(*), sum(total::decimal(12, 2)) from shop.orders;
      select * from shop.returns order by all;
      select count(*) from shop.returns AT (VERSION => 'equality_delete');
      select count(*) from shop."customers$files\"""";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static boolean isUploaded;

  private ServedLake lake;
  private RecordingProxy store;

  @BeforeEach
  void upload() throws Exception {
    store = new RecordingProxy(Servers.s3());
    lake = ServedLake.sample();
    if (!isUploaded) {
      Aws.upload(lake);
      isUploaded = true;
    }
  }

  @AfterEach
  void stop() {
    Optional.ofNullable(store).ifPresent(RecordingProxy::close);
  }

  private List<String> ownKeys(String... more) {
    return Stream.concat(
            Stream.of(
                "s3.endpoint=" + store.uri(),
                "client.region=us-east-1",
                "s3.access-key-id=" + Servers.USER,
                "s3.secret-access-key=" + Servers.PASSWORD),
            Stream.of(more))
        .toList();
  }

  private static String run(
      String command, String source, List<String> properties, String... more) {
    return run(0, command, source, properties, more);
  }

  private static String run(
      int exitCode, String command, String source, List<String> properties, String... more) {
    Run run =
        Run.icekeel(
            Stream.of(
                    Stream.of(command, source),
                    Stream.of(more),
                    properties.stream().map("--set="::concat))
                .flatMap(each -> each)
                .toArray());
    assertThat(run.exitCode()).as("%s: %s", command, run).isEqualTo(exitCode);
    return run.out();
  }

  private void tour(String source, List<String> properties) {
    assertThat(run("test-connection", source, properties, "--table", "shop.returns").lines())
        .hasSize(6)
        .allMatch(line -> line.startsWith("passed"));
    assertThat(run("tables", source, properties)).contains("orders_2025");
    assertThat(run("show", source, properties, "--table", "shop.products")).contains(".parquet");
    assertThat(run("sql", source, properties, QUESTIONS))
        .isEqualTo(run("sql", "@sample", List.of(), QUESTIONS));
    run("check", source, properties, "--table", "shop.returns", "--depth", "data");
    assertThat(store.calls()).isNotEmpty().extracting(Call::method).isSubsetOf("GET", "HEAD");
  }

  private JsonNode checkOrders(String depth, int exitCode) throws Exception {
    return JSON.readTree(
        run(
            exitCode,
            "check",
            "s3://" + lake.bucket() + "/warehouse/shop/orders",
            ownKeys("s3.path-style-access=true"),
            "--depth",
            depth,
            "--format",
            "json"));
  }

  @Test
  void aCheckFindsDataFilesByListingThem() throws Exception {
    assertThat(checkOrders("files", 0).path("passed"))
        .extracting(JsonNode::asText)
        .contains("missing-file", "wrong-file-size", "orphan-file");
    assertThat(store.calls()).noneMatch(call -> call.path().contains("/data/"));
  }

  @Test
  void aCheckCallsForbiddenFilesNeitherMissingNorFine() throws Exception {
    store.with(
        (call, passOn) ->
            call.path().contains("/data/")
                ? Answer.of(403, "<Error><Code>AccessDenied</Code></Error>")
                : passOn.call());
    JsonNode report = checkOrders("footers", 2);
    assertThat(report.path("findings")).isEmpty();
    assertThat(report.path("notChecked").findValuesAsText("rule"))
        .contains("unreadable-file", "wrong-bounds");
    assertThat(report.path("lastReadableSnapshot").isNull()).isTrue();
  }

  private static List<String> postsTo(RecordingProxy server) {
    return server.calls().stream()
        .filter(call -> !call.method().matches("GET|HEAD"))
        .map(call -> call.method() + " " + call.path())
        .toList();
  }

  private RecordingProxy.Rule tableConfig(Callable<Map<String, String>> config) {
    return (call, passOn) -> {
      Answer answer = passOn.call();
      if (!call.method().equals("GET")
          || answer.status() != 200
          || !call.path().matches(".*/tables/[^/]+")) {
        return answer;
      }
      Map<String, String> more = config.call();
      return answer.edited(
          json ->
              more.forEach(
                  json.withObjectProperty("config")
                          .put("s3.endpoint", store.uri())
                          .put("s3.path-style-access", "true")
                          .put("client.region", "us-east-1")
                      ::put));
    };
  }

  @Test
  void throughRestWithVendedCredentialsThatKeepExpiring() throws Exception {
    Map<String, AtomicInteger> uses = new ConcurrentHashMap<>();
    Set<String> expired = ConcurrentHashMap.newKeySet();
    // Every set of keys that a table is loaded with is dead by its second use; renewed ones last.
    store.with(
        (call, passOn) -> {
          String token = call.header("X-Amz-Security-Token");
          if (uses.containsKey(token) && uses.get(token).incrementAndGet() > 1) {
            expired.add(token);
            return Answer.of(
                400,
                "<Error><Code>ExpiredToken</Code><Message>The provided token has expired.</Message></Error>");
          }
          return passOn.call();
        });
    try (var server = new IcebergRestServer(lake);
        var catalog =
            new RecordingProxy(server.uri())
                .with(
                    tableConfig(
                        () -> {
                          Map<String, String> keys = new HashMap<>(Aws.temporaryKeys());
                          uses.put(keys.get("s3.session-token"), new AtomicInteger());
                          keys.put("client.refresh-credentials-endpoint", "v1/renew");
                          return keys;
                        }))
                .with(
                    (call, passOn) ->
                        call.path().equals("/v1/renew")
                            ? Answer.of(
                                200,
                                JSON.writeValueAsString(
                                    Map.of(
                                        "storage-credentials",
                                        List.of(
                                            Map.of(
                                                "prefix",
                                                "s3://" + lake.bucket(),
                                                "config",
                                                Aws.temporaryKeys())))))
                            : passOn.call())) {
      tour(catalog.uri(), List.of("credential=me:secret"));

      assertThat(expired).isNotEmpty();
      assertThat(postsTo(catalog)).containsOnly("POST /v1/oauth/tokens");
    }
  }

  @Test
  void throughRestThatSignsEachRequest() throws Exception {
    try (var server = new IcebergRestServer(lake);
        var catalog =
            new RecordingProxy(server.uri())
                .with(tableConfig(() -> Map.of("s3.remote-signing-enabled", "true")))
                .with(
                    (call, passOn) -> call.path().endsWith("/sign") ? sign(call) : passOn.call())) {
      tour(catalog.uri(), List.of());

      assertThat(postsTo(catalog))
          .isNotEmpty()
          .allMatch(post -> post.matches("POST /v1/namespaces/.*/tables/.*/sign"));
    }
  }

  /** Iceberg's own parser reads the request, which shows that it is well formed. */
  private static Answer sign(Call call) throws IOException {
    var request = RemoteSignRequestParser.fromJson(call.body());
    assertThat(request.method()).isIn("GET", "HEAD");
    return Answer.of(
        200,
        JSON.writeValueAsString(
            Map.of(
                "uri",
                request.uri().toString(),
                "headers",
                Aws.sign(
                    "s3/" + request.region(),
                    request.method(),
                    request.uri(),
                    request.headers(),
                    new byte[0]))));
  }

  @Test
  void throughPgLakesView() throws SQLException {
    tour(PgLake.create("tour", lake), ownKeys("jdbc.password=" + Servers.PASSWORD));
  }

  @Test
  void throughGlue() throws Exception {
    Aws.registerInGlue(lake, "eu-north-1");
    try (var glue = new RecordingProxy(Servers.glue())) {
      tour("glue:eu-north-1", ownKeys("glue.endpoint=" + glue.uri()));

      assertThat(glue.calls())
          .extracting(call -> call.header("X-Amz-Target"))
          .containsOnly("AWSGlue.GetDatabases", "AWSGlue.GetTables", "AWSGlue.GetTable");
    }
  }

  @Test
  void throughNessie() throws IOException {
    try (var nessie = new RecordingProxy().with(new FakeNessie(Map.of("main", lake.entries())))) {
      tour("nessie:" + nessie.uri(), ownKeys());

      assertThat(postsTo(nessie)).isEmpty();
    }
  }

  @Test
  void withNoCatalog() {
    tour("s3a://" + lake.bucket() + "/warehouse/", ownKeys());
  }

  @Test
  void aBucketsWrongKeyAndWrongNameFailAtTheirOwnStages() {
    SourceSpec bucket = Opening.spec("s3://" + lake.bucket(), ownKeys().toArray(String[]::new));

    assertThat(Opening.failure(bucket.withProperties(Map.of("s3.secret-access-key", "wrong"))))
        .startsWith("SIGN_IN")
        .contains("s3.secret-access-key");
    assertThat(Opening.failure(bucket.withSource("s3://no-such-bucket")))
        .startsWith("REACH")
        .contains("no-such-bucket");
  }
}
