package dev.icekeel.app.window;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** JavaFX prints that the SQL editor's control is incubating, and has no switch to stop it. */
final class WithoutIncubatorWarnings extends PrintStream {
  WithoutIncubatorWarnings(PrintStream errors) {
    super(errors, true, errors.charset());
  }

  @Override
  public void println(@Nullable String line) {
    if (line == null || !line.startsWith("WARNING: Using incubat")) {
      super.println(line);
    }
  }
}
