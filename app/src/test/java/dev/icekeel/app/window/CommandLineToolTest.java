package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class CommandLineToolTest {
  @Test
  void theInstalledCommandStartsALauncherWhosePathHasQuotesAndSpaces(@TempDir Path folder)
      throws Exception {
    Path launcher =
        Files.writeString(folder.resolve("Ann's $HOME \"apps\""), "#!/bin/sh\necho \"got $1\"\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    String command = folder.resolve("bin/icekeel").toString();

    assertThat(
            new ProcessBuilder(
                    "sh", "-c", CommandLineTool.shellCommand(launcher.toString(), command))
                .start()
                .waitFor())
        .isZero();

    assertThat(new ProcessBuilder(command, "two words").start().getInputStream())
        .hasContent("got two words");
  }
}
