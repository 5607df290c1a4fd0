package dev.icekeel.catalog.store;

import java.net.URI;
import java.util.HashMap;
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

  public static StoreAccess of(Map<String, String> properties) {
    return new StoreAccess(Map.copyOf(properties), Set.of(), Optional.empty(), Optional.empty());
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
