package dev.icekeel.catalog.store;

import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that a store needs to be let in.
 *
 * @param properties under Iceberg's names, the user's already laid over the catalog's
 * @param suppliedByCatalog the keys whose values came from the catalog, for messages
 * @param credentials when present, these are used and no other identity is tried
 * @param signer when present, it signs every request in place of credentials
 */
public record StoreAccess(
    Map<String, String> properties,
    Set<String> suppliedByCatalog,
    Optional<CredentialSource> credentials,
    Optional<RequestSigner> signer) {

  private static final String FROM_CATALOG = "from-catalog.";

  /** Takes the user's properties, among which may be those of {@link #markedProperties()}. */
  public static StoreAccess of(Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(properties);
    Set<String> supplied = new HashSet<>();
    properties.forEach(
        (marked, value) -> {
          if (marked.startsWith(FROM_CATALOG)) {
            String key = marked.substring(FROM_CATALOG.length());
            all.remove(marked);
            if (all.putIfAbsent(key, value) == null) {
              supplied.add(key);
            }
          }
        });
    return new StoreAccess(
        Map.copyOf(all), Set.copyOf(supplied), Optional.empty(), Optional.empty());
  }

  /** The properties for another source, in which the catalog's cannot pass for the user's own. */
  public Map<String, String> markedProperties() {
    Map<String, String> marked = ownProperties();
    suppliedByCatalog.forEach(key -> marked.put(FROM_CATALOG + key, properties.get(key)));
    return marked;
  }

  Optional<String> get(String key) {
    return Optional.ofNullable(properties.get(key)).filter(value -> !value.isBlank());
  }

  /** Without what the catalog supplied, which may not choose our files, proxy or identity. */
  Map<String, String> ownProperties() {
    Map<String, String> own = new HashMap<>(properties);
    own.keySet().removeAll(suppliedByCatalog);
    return own;
  }

  /** Credentials that a catalog vends and renews. */
  public interface CredentialSource {
    /**
     * The {@code s3.access-key-id}, {@code s3.secret-access-key} and {@code s3.session-token} for a
     * path, renewed shortly before they expire. Cheap enough to call for each request.
     */
    Map<String, String> credentialsFor(String path);

    /** Says that the store rejected these credentials, so that the next call fetches new ones. */
    void rejected(Map<String, String> credentials);
  }

  /** A catalog that signs requests to the store. */
  public interface RequestSigner {
    Request sign(String method, String region, Request request);
  }

  public record Request(URI uri, Map<String, List<String>> headers) {}

  @Override
  public String toString() {
    return "StoreAccess" + properties.keySet();
  }
}
