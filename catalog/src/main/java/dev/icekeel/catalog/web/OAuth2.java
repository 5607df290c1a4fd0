package dev.icekeel.catalog.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.catalog.store.ConnectionFailure;
import dev.icekeel.table.work.Progress;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * The client-credentials grant, repeated before a token expires: not every provider can exchange
 * one.
 */
final class OAuth2 implements SignIn {
  private final Map<String, String> form = new HashMap<>();
  private final URI tokenUri;
  private final CatalogClient client;
  private String authorization = "";
  private Instant renewAt = Instant.MIN;

  OAuth2(Map<String, String> properties, URI defaultTokenUri, CatalogClient client) {
    this.client = client;
    String uri = properties.get("oauth2-server-uri");
    tokenUri = uri == null ? defaultTokenUri : Urls.parse(uri, "oauth2-server-uri");
    String credential = properties.getOrDefault("credential", "");
    int colon = credential.indexOf(':');
    form.put("grant_type", "client_credentials");
    form.put(
        "client_id",
        properties.getOrDefault("client-id", credential.substring(0, Math.max(0, colon))));
    form.put(
        "client_secret", properties.getOrDefault("client-secret", credential.substring(colon + 1)));
    form.put("scope", properties.getOrDefault("scope", "catalog"));
    form.put("audience", properties.getOrDefault("audience", ""));
    form.put("resource", properties.getOrDefault("resource", ""));
    form.values().removeIf(String::isEmpty);
  }

  @Override
  public synchronized CatalogRequest apply(CatalogRequest request, Progress progress) {
    if (!Instant.now().isBefore(renewAt)) {
      fetchToken(progress);
    }
    return request.with(Map.of("Authorization", authorization));
  }

  private void fetchToken(Progress progress) {
    CatalogResponse response =
        client.send(
            CatalogRequest.post(tokenUri, "application/x-www-form-urlencoded", Urls.form(form)),
            progress);
    if (!response.isSuccess()) {
      throw response.failure(
          ConnectionFailure.Stage.SIGN_IN,
          response.errorType().equals("invalid_scope")
              ? "Check the scope; Polaris wants PRINCIPAL_ROLE:ALL."
              : response.status() == 404 || response.status() == 405
                  ? "No tokens are given out there. Set oauth2-server-uri to your provider's token URL."
                  : "Check the client's id and secret (credential), and the scope.");
    }
    JsonNode grant = response.json(ConnectionFailure.Stage.SIGN_IN);
    if (!grant.hasNonNull("access_token")) {
      throw response.failure(
          ConnectionFailure.Stage.SIGN_IN, "The answer holds no token. Check oauth2-server-uri.");
    }
    authorization = "Bearer " + grant.path("access_token").asText();
    Secrets.remember(authorization);
    renewAt = Renewal.before(Instant.now().plusSeconds(grant.path("expires_in").asInt(3600)));
  }

  @Override
  public synchronized boolean renewAfter(CatalogRequest rejected) {
    if (authorization.equals(rejected.headers().get("Authorization"))) {
      renewAt = Instant.MIN;
    }
    return true;
  }

  @Override
  public String advice() {
    return "The catalog does not accept the token that "
        + tokenUri
        + " just gave. Check the scope and the audience.";
  }
}
