package dev.icekeel.viewers.task;

import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;

/** Logs a task's failure and turns it into a message. */
public final class Failures {
  private Failures() {}

  public static boolean isCancellation(Throwable failure) {
    return failure instanceof CancellationException;
  }

  static void logIfUnexpected(Throwable failure) {
    if (!(failure instanceof Refusal
        || failure instanceof IOException
        || failure instanceof UncheckedIOException
        || isCancellation(failure))) {
      System.getLogger(Failures.class.getName())
          .log(System.Logger.Level.ERROR, "A task met a fault in Icekeel itself", failure);
    }
  }

  /** A message for the user, with no stack trace and no secret. */
  public static String message(Throwable failure) {
    return switch (failure) {
      case Refusal refusal -> Secrets.mask(refusal.getMessage());
      case CancellationException _ -> "Cancelled.";
      case OutOfMemoryError _ ->
          "Icekeel ran out of memory. Close other tables, or start it with more: JAVA_OPTS=-Xmx8g.";
      case IOException _, UncheckedIOException _ -> Secrets.maskEchoes(Refusal.reasonOf(failure));
      default -> "Icekeel did not expect this: " + Secrets.maskEchoes(failure.toString());
    };
  }
}
