package dev.icekeel.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.catalog.store.ConnectionFailure;
import dev.icekeel.catalog.store.StoreAccess;
import dev.icekeel.catalog.web.CatalogRequest;
import dev.icekeel.catalog.web.JsonTexts;
import dev.icekeel.catalog.web.Urls;
import dev.icekeel.catalog.web.WebApi;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.work.CurrentWork;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Has the catalog sign each request to the store, so that we never hold its keys. */
final class RemoteSigner implements StoreAccess.RequestSigner {
  private final WebApi api;
  private final URI endpoint;
  private final JsonNode signingConfig;

  RemoteSigner(WebApi catalog, RestConfig config, URI table, JsonNode signingConfig) {
    URI base =
        config
            .get("signer.uri")
            .map(uri -> Urls.parse(uri, "signer.uri"))
            .orElse(config.routes().base());
    boolean isOlderServer = config.get("signer.uri").isPresent();
    this.endpoint =
        config
            .get("signer.endpoint")
            .map(path -> RestRoutes.resolve(base, path))
            .orElseGet(
                () ->
                    isOlderServer
                        ? Urls.join(base, "v1/aws/s3/sign", Map.of())
                        : Urls.join(table, "sign", Map.of()));
    String token = config.served().get("token");
    this.api = token == null ? catalog : catalog.withToken(endpoint, token);
    this.signingConfig = signingConfig;
  }

  @Override
  public StoreAccess.Request sign(String method, String region, StoreAccess.Request request) {
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            .put("region", region)
            .put("method", method)
            .put("uri", request.uri().toString());
    ObjectNode headers = body.putObject("headers");
    request.headers().forEach((name, values) -> values.forEach(headers.putArray(name)::add));
    if (signingConfig.has("properties")) {
      body.set("properties", signingConfig.path("properties"));
    }
    Map<String, String> required = new HashMap<>();
    signingConfig
        .path("headers")
        .forEachEntry(
            (name, values) -> required.put(name, String.join(",", JsonTexts.list(values))));
    try {
      JsonNode signed =
          api.send(
                  CatalogRequest.post(endpoint, "application/json", body.toString()).with(required),
                  CurrentWork.CANCELLATION)
              .json(ConnectionFailure.Stage.SIGN_IN);
      Map<String, List<String>> signedHeaders = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      signedHeaders.putAll(request.headers());
      signed
          .path("headers")
          .forEachEntry((name, values) -> signedHeaders.put(name, JsonTexts.list(values)));
      signedHeaders
          .getOrDefault("X-Amz-Security-Token", List.of())
          .forEach(Secrets::rememberForEchoes);
      return new StoreAccess.Request(
          Urls.parse(signed.path("uri").asText(request.uri().toString()), "given by the signer"),
          signedHeaders);
    } catch (ConnectionFailure e) {
      throw Damage.unreachable(
              request.uri().toString(),
              "cannot be read, since the catalog does not sign the request: "
                  + e.getMessage()
                  + " Keys of your own (s3.access-key-id) need no signer")
          .exception();
    }
  }
}
