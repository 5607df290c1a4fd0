package dev.icekeel.app.window;

import dev.icekeel.catalog.secret.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import java.util.logging.ErrorManager;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/**
 * Keeps Icekeel's own faults in a file. An exception's message may quote a password or a table's
 * values, so only its class and its stack are written.
 */
final class WindowLog extends Handler {
  private static final long MOST_BYTES = 1 << 20;

  private final Path file;

  WindowLog(Path settingsFolder) {
    file = fileIn(settingsFolder);
  }

  static Path fileIn(Path settingsFolder) {
    return settingsFolder.toAbsolutePath().resolve("icekeel.log");
  }

  @Override
  public synchronized void publish(LogRecord entry) {
    try {
      Files.createDirectories(file.getParent());
      if (Files.exists(file) && Files.size(file) > MOST_BYTES) {
        Files.move(
            file, file.resolveSibling("icekeel.old.log"), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.writeString(file, text(entry), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      if (entry.getThrown() != null) {
        reportError("Cannot write " + file, e, ErrorManager.WRITE_FAILURE);
      }
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private static String text(LogRecord entry) {
    var text =
        new StringBuilder(
            entry.getInstant().truncatedTo(ChronoUnit.SECONDS)
                + " "
                + Secrets.maskEchoes(String.valueOf(entry.getMessage()))
                + "\n");
    Set<Throwable> seen = new HashSet<>();
    for (Throwable cause = entry.getThrown();
        cause != null && seen.add(cause);
        cause = cause.getCause()) {
      text.append(seen.size() > 1 ? "Caused by " : "")
          .append(cause.getClass().getName())
          .append('\n');
      for (StackTraceElement frame : cause.getStackTrace()) {
        text.append("\tat ").append(frame).append('\n');
      }
    }
    return text.toString();
  }
}
