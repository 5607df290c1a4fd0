package dev.icekeel.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.catalog.store.ConnectionFailure;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.store.StoreAccess;
import dev.icekeel.catalog.web.CatalogRequest;
import dev.icekeel.catalog.web.CatalogResponse;
import dev.icekeel.catalog.web.JsonTexts;
import dev.icekeel.catalog.web.Renewal;
import dev.icekeel.catalog.web.Urls;
import dev.icekeel.catalog.web.WebApi;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.work.CurrentWork;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Keys that the catalog gives for one table, fetched anew before they expire or when rejected. */
final class VendedCredentials implements StoreAccess.CredentialSource {
  private static final String ENDPOINT = "s3.endpoint";
  private static final Set<String> KEYS =
      Set.of("s3.access-key-id", "s3.secret-access-key", "s3.session-token");

  /** So that keys which look expired by our clock are not fetched again for every request. */
  private static final Duration LEAST_USE = Duration.ofSeconds(1);

  private final WebApi api;
  private final List<CatalogRequest> renewals;

  /**
   * The endpoint to which each prefix's requests go, as the catalog said when the table was loaded.
   */
  private final Map<String, String> endpoints = new HashMap<>();

  private final Map<String, Keys> keysByPrefix = new HashMap<>();
  private Instant renewAt = Instant.MAX;

  /** Keys, and the only endpoint to which they may be sent. */
  private record Keys(Map<String, String> values, String endpoint) {}

  private VendedCredentials(
      WebApi api, List<CatalogRequest> renewals, RestConfig config, JsonNode loaded) {
    this.api = api;
    this.renewals = renewals;
    String usual = config.served().getOrDefault(ENDPOINT, "");
    endpoints.put("", usual);
    RestConfig.storageCredentials(loaded)
        .forEach(
            (prefix, settings) -> endpoints.put(prefix, settings.getOrDefault(ENDPOINT, usual)));
  }

  /** Empty if the catalog gave no keys. Loading the table again always serves to renew them. */
  static Optional<StoreAccess.CredentialSource> of(
      WebApi api, RestConfig config, CatalogRequest load, JsonNode loaded) {
    Optional<CatalogRequest> refresh =
        config
            .get("client.refresh-credentials-endpoint")
            .map(endpoint -> RestRoutes.resolve(config.routes().base(), endpoint))
            .filter(uri -> Urls.isSameServer(uri, api.base()))
            .map(uri -> CatalogRequest.get(uri).with(load.headers()));
    var vended =
        new VendedCredentials(
            api, Stream.concat(refresh.stream(), Stream.of(load)).toList(), config, loaded);
    return vended.accept(loaded) || vended.accept(Map.of("", config.served()))
        ? Optional.of(vended)
        : Optional.empty();
  }

  @Override
  public synchronized Map<String, String> credentialsFor(String path) {
    if (!Instant.now().isBefore(renewAt)) {
      renew(path);
    }
    String endpoint = endpointOf(path);
    return Locations.longestPrefix(keysByPrefix.keySet(), path)
        .map(keysByPrefix::get)
        .filter(keys -> keys.endpoint().equals(endpoint))
        .map(Keys::values)
        .orElseThrow(
            () ->
                Damage.unreachable(
                        path,
                        "lies outside what the catalog gave credentials for. Give keys of your own (s3.access-key-id)")
                    .exception());
  }

  @Override
  public synchronized void rejected(Map<String, String> credentials) {
    if (keysByPrefix.values().stream().anyMatch(keys -> keys.values().equals(credentials))) {
      renewAt = Instant.MIN;
    }
  }

  private String endpointOf(String path) {
    return Locations.longestPrefix(endpoints.keySet(), path).map(endpoints::get).orElse("");
  }

  private void renew(String path) {
    try {
      for (CatalogRequest request : renewals) {
        CatalogResponse response = api.send(request, CurrentWork.CANCELLATION);
        if (response.isSuccess() || request.equals(renewals.getLast())) {
          if (accept(response.json(ConnectionFailure.Stage.SIGN_IN))) {
            return;
          }
        }
      }
      // Keys from the catalog's own configuration are all that there is.
      renewAt = Instant.now().plus(LEAST_USE);
    } catch (ConnectionFailure e) {
      throw Damage.unreachable(
              path,
              "cannot be read, since the catalog does not renew its credentials: " + e.getMessage())
          .exception();
    }
  }

  private boolean accept(JsonNode response) {
    Map<String, Map<String, String>> configs =
        new HashMap<>(Map.of("", JsonTexts.map(response.path("config"))));
    configs.putAll(RestConfig.storageCredentials(response));
    return accept(configs);
  }

  /** Takes the keys for each prefix, and returns false if there are none. */
  private synchronized boolean accept(Map<String, Map<String, String>> configs) {
    Map<String, Keys> usable = new HashMap<>();
    Instant due = Instant.MAX;
    for (Map.Entry<String, Map<String, String>> entry : configs.entrySet()) {
      Map<String, String> config = entry.getValue();
      if (config.containsKey("s3.access-key-id") && config.containsKey("s3.secret-access-key")) {
        Map<String, String> keys = new HashMap<>(config);
        keys.keySet().retainAll(KEYS);
        String prefix = entry.getKey();
        String endpoint =
            config.getOrDefault(ENDPOINT, endpoints.getOrDefault(prefix, endpointOf(prefix)));
        usable.put(prefix, new Keys(Map.copyOf(keys), endpoint));
        due = Collections.min(List.of(due, renewalTime(config)));
      }
    }
    if (usable.isEmpty()) {
      return false;
    }
    keysByPrefix.clear();
    keysByPrefix.putAll(usable);
    renewAt = Collections.max(List.of(due, Instant.now().plus(LEAST_USE)));
    return true;
  }

  private static Instant renewalTime(Map<String, String> config) {
    String millis =
        config.getOrDefault(
            "s3.session-token-expires-at-ms", config.getOrDefault("expiration-time", ""));
    return millis.matches("\\d{1,15}")
        ? Renewal.before(Instant.ofEpochMilli(Long.parseLong(millis)))
        : Instant.MAX;
  }
}
