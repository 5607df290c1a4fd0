package dev.icekeel.catalog.web;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;

/** A request before it is signed in. Its headers and body may hold secrets. */
public record Request(String method, URI uri, Map<String, String> headers, String body) {
  public static Request get(URI uri) {
    return new Request("GET", uri, Map.of(), "");
  }

  public static Request head(URI uri) {
    return new Request("HEAD", uri, Map.of(), "");
  }

  /** Only for tokens, signatures, and the questions of a catalog that takes no GET. */
  public static Request post(URI uri, String contentType, String body) {
    return new Request("POST", uri, Map.of("Content-Type", contentType), body);
  }

  public Request with(Map<String, String> more) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(headers);
    all.putAll(more);
    return new Request(method, uri, all, body);
  }

  @Override
  public String toString() {
    return method + " " + uri;
  }
}
