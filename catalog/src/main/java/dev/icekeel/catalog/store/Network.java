package dev.icekeel.catalog.store;

import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The HTTP client that catalogs and stores share. It follows no redirect. */
public final class Network {
  static final String PROXY = "http-client.proxy-endpoint";

  /** A client has threads and open connections, and every table that is loaded asks for one. */
  private static final Map<Settings, HttpClient> CLIENTS = new ConcurrentHashMap<>();

  private record Settings(String proxy, TrustedCertificates trust, Duration connectTimeout) {}

  private Network() {}

  public static HttpClient client(Map<String, String> properties) {
    return CLIENTS.computeIfAbsent(
        new Settings(
            properties.getOrDefault(PROXY, ""),
            TrustedCertificates.of(properties),
            millis(properties, "rest.client.connection-timeout-ms", 10_000)),
        settings ->
            HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(new Proxies(settings.proxy(), System.getenv()))
                .sslContext(settings.trust().context())
                .connectTimeout(settings.connectTimeout())
                .build());
  }

  /** A setting in milliseconds, or the usual one. */
  public static Duration millis(Map<String, String> properties, String key, int usual) {
    String millis = properties.getOrDefault(key, String.valueOf(usual));
    if (!millis.matches("[1-9]\\d{0,8}")) {
      throw new Refusal(key + " must be a number of milliseconds, not \"" + millis + "\".");
    }
    return Duration.ofMillis(Long.parseLong(millis));
  }

  /** Waits for a response for as long as there is time, and hangs up if it does not come. */
  public static <T> T await(Future<T> pending, Deadline deadline, Progress progress)
      throws IOException, InterruptedException {
    try {
      while (!deadline.hasPassed()) {
        try {
          return pending.get(100, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillWaiting) {
          progress.checkCancelled();
        }
      }
      throw new HttpTimeoutException("no answer");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } finally {
      pending.cancel(true);
    }
  }
}
