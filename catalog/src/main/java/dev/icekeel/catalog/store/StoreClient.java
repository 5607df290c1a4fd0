package dev.icekeel.catalog.store;

import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;

/**
 * Sends a store's requests, again after a transient fault. A request ends at its {@link Deadline},
 * when its progress is cancelled, or when its thread is interrupted.
 */
final class StoreClient {
  static final String TIMEOUT = "http-client.socket-timeout-ms";
  static final int PARALLELISM = 32;

  private static final List<Integer> PAUSE_MILLIS = List.of(100, 300, 900, 2000);
  private static final Set<Integer> TRANSIENT_STATUSES = Set.of(408, 429, 500, 502, 503, 504);
  private static final Set<String> SET_BY_CLIENT =
      Set.of("host", "connection", "content-length", "expect", "upgrade");
  private static final int LONGEST_ERROR = 64 << 10;
  private static final int OUTAGE_THRESHOLD = 16;
  private static final Duration OUTAGE_BACKOFF = Duration.ofSeconds(3);

  private final HttpClient client;
  private final Duration timeout;
  private final Semaphore inFlight = new Semaphore(2 * PARALLELISM);
  private final AtomicInteger failuresInARow = new AtomicInteger();
  private volatile long lastFailure;

  StoreClient(StoreAccess access) {
    client = Network.client(access.ownProperties());
    timeout = Network.millis(access.ownProperties(), TIMEOUT, 30_000);
  }

  /** Takes a supplier so that each attempt is signed afresh. */
  StoreResponse send(StoreRequest request, Supplier<StoreAccess.Request> signer, Progress progress)
      throws IOException {
    try {
      inFlight.acquire();
      try {
        return sendRepeatedly(request, signer, progress);
      } finally {
        inFlight.release();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private StoreResponse sendRepeatedly(
      StoreRequest request, Supplier<StoreAccess.Request> signer, Progress progress)
      throws IOException, InterruptedException {
    // Or a table of many files would wait out the same outage once for each of them.
    if (failuresInARow.get() >= OUTAGE_THRESHOLD
        && System.nanoTime() - lastFailure < OUTAGE_BACKOFF.toNanos()) {
      throw new HttpTimeoutException("an outage");
    }
    for (int attempt = 0; ; attempt++) {
      boolean isLast = attempt == PAUSE_MILLIS.size();
      try {
        StoreResponse response = sendOnce(request, signer.get(), progress);
        if (!TRANSIENT_STATUSES.contains(response.status())) {
          failuresInARow.set(0);
          return response;
        }
        if (isLast) {
          countFailure();
          return response;
        }
      } catch (ConnectException | SSLException e) {
        if (attempt > 0) {
          throw e;
        }
      } catch (IOException e) {
        if (isLast || (e instanceof HttpTimeoutException && attempt > 0)) {
          countFailure();
          throw e;
        }
      }
      int pause = PAUSE_MILLIS.get(attempt);
      Thread.sleep(ThreadLocalRandom.current().nextInt(pause / 2, pause));
    }
  }

  private void countFailure() {
    lastFailure = System.nanoTime();
    failuresInARow.incrementAndGet();
  }

  private StoreResponse sendOnce(
      StoreRequest request, StoreAccess.Request signed, Progress progress)
      throws IOException, InterruptedException {
    progress.checkCancelled();
    var deadline = new Deadline(timeout);
    Future<HttpResponse<byte[]>> pending =
        client.sendAsync(
            build(request, signed),
            deadline.watching(
                head ->
                    switch (head.statusCode()) {
                      case 200 -> new BoundedBody(request.skip(), request.limit());
                      case 206 -> new BoundedBody(0, request.limit());
                      default -> new BoundedBody(0, LONGEST_ERROR);
                    }));
    HttpResponse<byte[]> response = Network.await(pending, deadline, progress);
    return new StoreResponse(response.statusCode(), response.headers(), response.body());
  }

  private static HttpRequest build(StoreRequest request, StoreAccess.Request signed) {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(signed.uri()).header("User-Agent", "Icekeel");
    try {
      signed
          .headers()
          .forEach(
              (name, values) -> {
                if (!SET_BY_CLIENT.contains(name.toLowerCase(Locale.ROOT))) {
                  builder.setHeader(name, String.join(",", values));
                }
              });
    } catch (IllegalArgumentException quotesTheSecret) {
      throw new Refusal(
          "The keys for the store cannot be sent. Check them for line breaks and stray characters.");
    }
    return (request.isHead() ? builder.HEAD() : builder.GET()).build();
  }
}
