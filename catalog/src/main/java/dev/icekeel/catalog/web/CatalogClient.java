package dev.icekeel.catalog.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.catalog.store.ConnectionFailure;
import dev.icekeel.catalog.store.Deadline;
import dev.icekeel.catalog.store.Network;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import javax.net.ssl.SSLException;

/** Sends a request, again after a transient fault, within a time limit and until cancelled. */
public final class CatalogClient {
  private static final List<Duration> PAUSES =
      List.of(Duration.ofMillis(100), Duration.ofMillis(400), Duration.ofSeconds(1));
  private static final Set<Integer> TRANSIENT_STATUSES = Set.of(429, 502, 503, 504);
  private static final String TIMEOUT = "rest.client.socket-timeout-ms";
  private static final int MAX_RESPONSE_BYTES = 1 << 30;

  private final HttpClient client;
  private final Duration timeout;

  public CatalogClient(Map<String, String> properties) {
    client = Network.client(properties);
    timeout = Network.millis(properties, TIMEOUT, 60_000);
  }

  CatalogResponse send(CatalogRequest request, Progress progress) {
    for (int attempt = 0; ; attempt++) {
      boolean isLast = attempt == PAUSES.size();
      try {
        CatalogResponse response = sendOnce(request, progress);
        if (isLast || !TRANSIENT_STATUSES.contains(response.status())) {
          return response;
        }
      } catch (IOException e) {
        if (isLast
            || e instanceof ConnectException
            || e instanceof HttpTimeoutException
            || e instanceof SSLException) {
          throw new ConnectionFailure(ConnectionFailure.Stage.REACH, explain(e, request), e);
        }
      }
      pause(PAUSES.get(attempt));
    }
  }

  private CatalogResponse sendOnce(CatalogRequest request, Progress progress) throws IOException {
    progress.checkCancelled();
    var deadline = new Deadline(timeout);
    Future<HttpResponse<String>> pending =
        client.sendAsync(
            build(request),
            deadline.watching(
                HttpResponse.BodyHandlers.limiting(
                    HttpResponse.BodyHandlers.ofString(UTF_8), MAX_RESPONSE_BYTES)));

    try {
      HttpResponse<String> response = Network.await(pending, deadline, progress);
      return new CatalogResponse(request.uri(), response.statusCode(), response.body());
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  private static HttpRequest build(CatalogRequest request) {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.uri())
            .header("Accept", "application/json")
            .header("User-Agent", "Icekeel");
    if (request.method().equals("POST")) {
      builder.POST(HttpRequest.BodyPublishers.ofString(request.body()));
    } else if (request.method().equals("HEAD")) {
      builder.HEAD();
    }
    request
        .headers()
        .forEach(
            (name, value) -> {
              try {
                builder.setHeader(name, value);
              } catch (IllegalArgumentException quotesTheSecret) {
                throw new Refusal(
                    "The header "
                        + name
                        + " cannot be sent. Check its value, or the token, for line breaks and stray characters.");
              }
            });
    return builder.build();
  }

  private static String explain(IOException failure, CatalogRequest request) {
    String server = request.uri().getAuthority();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return "The host "
            + request.uri().getHost()
            + " is not known here. Check the address, your VPN and the proxy.";
      }
      if (cause instanceof CertificateException) {
        return "The certificate of "
            + server
            + " is not trusted ("
            + Refusal.reasonOf(cause)
            + "). For a private CA, give its file as ssl.cabundle.";
      }
    }
    return switch (failure) {
      case HttpTimeoutException _ ->
          server
              + " did not answer in time. Check the address and the proxy, or raise "
              + TIMEOUT
              + ".";
      case ConnectException _ ->
          "Nothing answers at "
              + server
              + ". Check the address and its port, and that the server is running.";
      case SSLException _ ->
          "No secure connection to "
              + server
              + " ("
              + Secrets.maskEchoes(Refusal.reasonOf(failure))
              + "). Check whether the address should begin with http://.";
      default ->
          "The connection to "
              + server
              + " keeps breaking ("
              + Secrets.maskEchoes(Refusal.reasonOf(failure))
              + "). Check whether the address should begin with https://, and any proxy.";
    };
  }

  private static void pause(Duration duration) {
    try {
      Thread.sleep(duration);
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  private static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException();
  }
}
