package dev.icekeel.catalog.temporary;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryPathTest {
  @TempDir Path dir;

  /** Holds a temporary file until it is killed. */
  static final class OtherRun {
    public static void main(String[] arguments) throws IOException {
      try (TemporaryPath path = TemporaryPath.beside(Path.of(arguments[0]))) {
        System.out.println(Files.createFile(path.path()));
        System.in.read();
      }
    }
  }

  @Test
  void onlyWhatAKilledRunLeftIsRemoved() throws IOException, InterruptedException {
    Path target = dir.resolve("a.csv");
    Path unrelated = Files.createFile(dir.resolve(".icekeel-notes.part"));
    Process other =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                OtherRun.class.getName(),
                target.toString())
            .start();
    try (TemporaryPath own = TemporaryPath.beside(target)) {
      Files.createFile(own.path());
      Path others = Path.of(other.inputReader().readLine());
      TemporaryPath.beside(target).close();
      assertThat(others).exists();

      other.toHandle().destroyForcibly();
      other.waitFor();
      assertThat(others).exists();
      TemporaryPath.beside(target).close();
      assertThat(others).doesNotExist();
      assertThat(own.path()).exists();
    } finally {
      other.destroyForcibly();
    }
    assertThat(dir.toFile().list()).containsExactly(unrelated.getFileName().toString());
  }
}
