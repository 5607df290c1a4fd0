package dev.icekeel.catalog.rest;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.web.Urls;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The addresses of a REST catalog, as its configuration shapes them; both parts are encoded. */
public record RestRoutes(URI base, String prefix, String separator) {
  static RestRoutes of(URI base, Map<String, String> config) {
    // Servers give the prefix encoded; people type it plain.
    String prefix =
        Pattern.compile("[^\\w%/:.~-]+")
            .matcher(config.getOrDefault("prefix", ""))
            .replaceAll(plain -> Urls.encode(plain.group()));
    return new RestRoutes(
        base, prefix.replaceAll("^/+|/+$", ""), config.getOrDefault("namespace-separator", "%1F"));
  }

  URI namespaces(List<String> parent, String pageToken) {
    Map<String, String> query = new HashMap<>(page(pageToken));
    if (!parent.isEmpty()) {
      query.put("parent", String.join(Secrets.percentDecoded(separator), parent));
    }
    return uri("namespaces", query);
  }

  URI entries(List<String> namespace, CatalogEntry.Kind kind, String pageToken) {
    return uri(collection(namespace, kind), page(pageToken));
  }

  public URI register(List<String> namespace) {
    return uri(path(namespace) + "/register", Map.of());
  }

  public URI rename() {
    return uri("tables/rename", Map.of());
  }

  public URI entry(TableName name, CatalogEntry.Kind kind) {
    return uri(collection(name.namespace(), kind) + "/" + Urls.encode(name.name()), Map.of());
  }

  /** An address that a server gave, whole or relative to the catalog. */
  static URI resolve(URI base, String endpoint) {
    return Locations.isLocal(endpoint)
        ? Urls.join(base, endpoint.replaceFirst("^/+", ""), Map.of())
        : Urls.parse(endpoint, "given by the catalog");
  }

  private String collection(List<String> namespace, CatalogEntry.Kind kind) {
    return path(namespace) + (kind == CatalogEntry.Kind.VIEW ? "/views" : "/tables");
  }

  private String path(List<String> namespace) {
    return "namespaces/"
        + namespace.stream().map(Urls::encode).collect(Collectors.joining(separator));
  }

  private static Map<String, String> page(String token) {
    return token.isEmpty() ? Map.of() : Map.of("pageToken", token);
  }

  private URI uri(String path, Map<String, String> query) {
    return Urls.join(base, "v1/" + (prefix.isEmpty() ? "" : prefix + "/") + path, query);
  }
}
