package dev.icekeel.catalog.store;

import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Map;

/** The HTTP client that catalogs and stores share. It follows no redirect. */
public final class Network {
  private Network() {}

  public static HttpClient client(Map<String, String> properties) {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .proxy(ProxySelector.getDefault())
        .connectTimeout(
            Duration.ofMillis(
                Long.parseLong(
                    properties.getOrDefault("rest.client.connection-timeout-ms", "10000"))))
        .build();
  }
}
