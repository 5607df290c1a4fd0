package dev.icekeel.sample;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Runs file operations without a checked exception, which a test could only pass on. */
final class Io {
  private Io() {}

  interface Action {
    void run() throws IOException;
  }

  interface Call<T> {
    T call() throws IOException;
  }

  static void run(Action action) {
    try {
      action.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T call(Call<T> call) {
    try {
      return call.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
