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
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Keys that the catalog gives for one table, fetched anew before they expire or when rejected. */
final class VendedCredentials implements StoreAccess.CredentialSource {
  private static final Set<String> KEYS =
      Set.of("s3.access-key-id", "s3.secret-access-key", "s3.session-token");

  /** So that keys which look expired by our clock are not fetched again for every request. */
  private static final Duration LEAST_USE = Duration.ofSeconds(1);

  private final WebApi api;
  private final List<CatalogRequest> renewals;
  private final Map<String, Map<String, String>> keysByPrefix = new HashMap<>();
  private Instant renewAt = Instant.MAX;

  private VendedCredentials(WebApi api, List<CatalogRequest> renewals) {
    this.api = api;
    this.renewals = renewals;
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
        new VendedCredentials(api, Stream.concat(refresh.stream(), Stream.of(load)).toList());
    return vended.accept(loaded) || vended.accept(Map.of("", config.served()))
        ? Optional.of(vended)
        : Optional.empty();
  }

  @Override
  public synchronized Map<String, String> credentialsFor(String path) {
    if (!Instant.now().isBefore(renewAt)) {
      renew(path);
    }
    String canonical = Locations.canonical(path) + "/";
    return keysByPrefix.entrySet().stream()
        .filter(entry -> canonical.startsWith(entry.getKey()))
        .max(Comparator.comparingInt(entry -> entry.getKey().length()))
        .map(Map.Entry::getValue)
        .orElseThrow(
            () ->
                Damage.unreachable(
                        path,
                        "lies outside what the catalog gave credentials for. Give keys of your own (s3.access-key-id)")
                    .exception());
  }

  @Override
  public synchronized void rejected(Map<String, String> credentials) {
    if (keysByPrefix.containsValue(credentials)) {
      renewAt = Instant.MIN;
    }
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
    response
        .path("storage-credentials")
        .forEach(
            each -> {
              String prefix = each.path("prefix").asText();
              configs.put(prefix.replaceFirst("^s3[an]", "s3"), JsonTexts.map(each.path("config")));
            });
    return accept(configs);
  }

  /** Takes the keys for each prefix, and returns false if there are none. */
  private synchronized boolean accept(Map<String, Map<String, String>> configs) {
    Map<String, Map<String, String>> usable = new HashMap<>();
    Instant due = Instant.MAX;
    for (Map.Entry<String, Map<String, String>> entry : configs.entrySet()) {
      Map<String, String> config = entry.getValue();
      if (config.containsKey("s3.access-key-id") && config.containsKey("s3.secret-access-key")) {
        Map<String, String> keys = new HashMap<>(config);
        keys.keySet().retainAll(KEYS);
        usable.put(entry.getKey(), Map.copyOf(keys));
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
