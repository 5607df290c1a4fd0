package dev.icekeel.query.file;

import dev.icekeel.table.Progress;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a decoder on a thread that cancelling can leave behind. On some damaged files ORC's decoder
 * loops for minutes, and heeds no interrupt.
 */
final class Abandonable {
  private static final int POLL_MILLIS = 50;

  interface Decoding {
    void run() throws SQLException;
  }

  private Abandonable() {}

  static void run(Decoding decoding, Progress progress) throws SQLException {
    var task =
        new FutureTask<@Nullable Void>(
            () -> {
              decoding.run();
              return null;
            });
    Thread.ofPlatform().name("row-decoder").daemon().start(task);
    while (true) {
      try {
        task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        return;
      } catch (TimeoutException _) {
        progress.checkCancelled();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      } catch (ExecutionException e) {
        switch (e.getCause()) {
          case SQLException failure -> throw failure;
          case RuntimeException failure -> throw failure;
          case Error failure -> throw failure;
          case null, default -> throw new IllegalStateException(e);
        }
      }
    }
  }
}
