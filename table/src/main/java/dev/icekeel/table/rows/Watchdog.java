package dev.icekeel.table.rows;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs the steps of a decoder on a thread that can be left behind. On some damaged files ORC's
 * decoder loops for minutes, and heeds no interrupt.
 */
final class Watchdog implements AutoCloseable {
  private static final int POLL_MILLIS = 100;

  private final Duration limit;
  private final ExecutorService worker;
  private volatile long threadId;

  /** The limit is on processor time, so neither a slow store nor a busy machine reaches it. */
  Watchdog(Duration limit) {
    this.limit = limit;
    this.worker =
        Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("row-decoder").daemon().factory());
  }

  <T> T call(Callable<T> step) throws IOException {
    Future<T> result =
        worker.submit(
            () -> {
              threadId = Thread.currentThread().threadId();
              return step.call();
            });
    long start = -1;
    while (true) {
      try {
        return result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException _) {
        long used =
            threadId == 0 ? 0 : ManagementFactory.getThreadMXBean().getThreadCpuTime(threadId);
        start = start < 0 ? used : start;
        if (used - start > limit.toNanos()) {
          throw new IOException("its decoder makes no progress");
        }
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      } catch (ExecutionException e) {
        throw new IOException(e);
      }
    }
  }

  @Override
  public void close() {
    worker.shutdownNow();
  }
}
