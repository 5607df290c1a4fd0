package dev.icekeel.query.engine;

import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder that only this user can read, deleted on closing or when the process ends. */
public final class TemporaryFolder implements AutoCloseable {
  private final Path path;
  private final Thread onExit = new Thread(() -> delete(path()), "delete-temporary-folder");

  public TemporaryFolder() {
    try {
      path = Files.createTempDirectory("icekeel-");
    } catch (IOException e) {
      throw new Refusal(
          "Queries need a temporary folder, and none can be made in "
              + System.getProperty("java.io.tmpdir")
              + ".",
          e);
    }
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    delete(path);
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException _) {
      // The process is already ending.
    }
  }

  /** Deletes a temporary folder, or one inside it, with all that it holds. */
  public static void delete(Path path) {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException | UncheckedIOException _) {
      // What is left lies in the system's temporary folder, which the system clears.
    }
  }
}
