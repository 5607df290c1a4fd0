package dev.icekeel.viewers.task;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Lowers the priority of threads on Linux, where the JVM ignores {@link Thread#setPriority}. What a
 * thread starts inherits its niceness, so this reaches DuckDB's threads too. Elsewhere, or where
 * the system refuses, nothing changes.
 */
final class Niceness {
  private static final int PRIO_PROCESS = 0;
  private static final int THIS_THREAD = 0;

  /** About a sixth of the window's thread's share, while the two compete. */
  private static final int NICE = 8;

  private static final Optional<MethodHandle> SET_PRIORITY = link();

  private Niceness() {}

  static void lowerThisThread() {
    lower(THIS_THREAD);
  }

  /** It keeps a core busy for the first minute of use, and nothing waits for it. */
  static void lowerOptimisingCompiler() {
    try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
      for (Path thread : threads) {
        if (Files.readString(thread.resolve("comm")).startsWith("C2 Compiler")) {
          lower(Integer.parseInt(thread.getFileName().toString()));
        }
      }
    } catch (IOException _) {
      // Not Linux, or a thread ended meanwhile.
    }
  }

  private static Optional<MethodHandle> link() {
    if (!System.getProperty("os.name").startsWith("Linux")) {
      return Optional.empty();
    }
    Linker linker = Linker.nativeLinker();
    return linker
        .defaultLookup()
        .find("setpriority")
        .map(
            address ->
                linker.downcallHandle(
                    address, FunctionDescriptor.ofVoid(JAVA_INT, JAVA_INT, JAVA_INT)));
  }

  private static void lower(int thread) {
    if (SET_PRIORITY.isPresent()) {
      try {
        SET_PRIORITY.get().invokeExact(PRIO_PROCESS, thread, NICE);
      } catch (Throwable e) {
        throw new IllegalStateException("Cannot call setpriority", e);
      }
    }
  }
}
