package dev.icekeel.catalog.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.PropertyNames;
import dev.icekeel.catalog.settings.VersionedFile;
import dev.icekeel.catalog.web.JsonTexts;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** {@code connections.json}. Secrets go to the keychain, or else stay in this object's memory. */
final class SavedConnections {
  private final VersionedFile file;
  private final Keychain keychain;
  private final Map<String, String> inMemory = new ConcurrentHashMap<>();

  SavedConnections(Path settingsFolder, Keychain keychain) {
    this.file = new VersionedFile(settingsFolder.resolve("connections.json"), 1);
    this.keychain = keychain;
  }

  /** Without their secrets, so that listing never asks to unlock the keychain. */
  List<Connection> list() {
    return file.read()
        .path("connections")
        .propertyStream()
        .flatMap(entry -> parse(entry.getKey(), entry.getValue()).stream())
        .toList();
  }

  /** One of a kind that this version does not know stays in the file, unlisted. */
  private static Optional<Connection> parse(String name, JsonNode json) {
    return Arrays.stream(ConnectionKind.values())
        .filter(kind -> kind.name().equalsIgnoreCase(json.path("kind").asText()))
        .findFirst()
        .map(kind -> new Connection(name, kind, JsonTexts.map(json.path("values"))));
  }

  List<String> secretKeys(Connection connection) {
    return JsonTexts.list(file.read().path("connections").path(connection.name()).path("secrets"));
  }

  /** With its secrets; one that cannot be found is empty. */
  Connection withSecrets(Connection connection) {
    Map<String, String> secrets = new HashMap<>();
    for (String key : secretKeys(connection)) {
      String account = account(connection, key);
      secrets.put(
          key,
          Optional.ofNullable(inMemory.get(account)).or(() -> keychain.get(account)).orElse(""));
    }
    return connection.with(secrets);
  }

  /** Whether all its secrets reached the keychain. */
  boolean save(Connection connection, String formerName) {
    Set<String> former = accountsOf(formerName);
    List<String> secretKeys =
        connection.values().keySet().stream().filter(PropertyNames::isSecret).sorted().toList();
    file.update(
        json -> {
          ObjectNode all = json.withObjectProperty("connections");
          all.remove(formerName);
          ObjectNode saved =
              all.putObject(connection.name())
                  .put("kind", connection.kind().name().toLowerCase(Locale.ROOT));
          ObjectNode values = saved.putObject("values");
          new TreeMap<>(connection.values()).forEach(values::put);
          values.remove(secretKeys);
          secretKeys.forEach(saved.putArray("secrets")::add);
        });
    forget(former);
    boolean isAllKept = true;
    for (String key : secretKeys) {
      String secret = connection.value(key).orElseThrow();
      if (!keychain.put(account(connection, key), secret)) {
        inMemory.put(account(connection, key), secret);
        isAllKept = false;
      }
    }
    return isAllKept;
  }

  void delete(String name) {
    Set<String> accounts = accountsOf(name);
    file.update(json -> json.withObjectProperty("connections").remove(name));
    forget(accounts);
  }

  private Set<String> accountsOf(String name) {
    return list().stream()
        .filter(connection -> connection.name().equals(name))
        .flatMap(connection -> secretKeys(connection).stream().map(key -> account(connection, key)))
        .collect(Collectors.toSet());
  }

  private void forget(Set<String> accounts) {
    accounts.stream().filter(account -> inMemory.remove(account) == null).forEach(keychain::remove);
  }

  /** A secret is filed under the addresses that it was given for, so other ones do not get it. */
  private static String account(Connection connection, String key) {
    String addresses =
        new TreeMap<>(connection.values())
            .entrySet().stream()
                .filter(entry -> entry.getKey().matches(".*(uri|endpoint)"))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining(" "));
    return connection.name() + " " + key + " " + UUID.nameUUIDFromBytes(addresses.getBytes(UTF_8));
  }
}
