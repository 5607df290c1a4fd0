package dev.icekeel.catalog.web;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;

/** A request before it is signed in. Its headers and body may hold secrets. */
public record CatalogRequest(String method, URI uri, Map<String, String> headers, String body) {
  public static CatalogRequest get(URI uri) {
    return new CatalogRequest("GET", uri, Map.of(), "");
  }

  public static CatalogRequest head(URI uri) {
    return new CatalogRequest("HEAD", uri, Map.of(), "");
  }

  /** Only for tokens, signatures, and the reads of a catalog that takes no GET. */
  public static CatalogRequest post(URI uri, String contentType, String body) {
    return new CatalogRequest("POST", uri, Map.of("Content-Type", contentType), body);
  }

  public CatalogRequest with(Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(headers);
    all.putAll(more);
    return new CatalogRequest(method, uri, all, body);
  }

  @Override
  public String toString() {
    return method + " " + uri;
  }
}
