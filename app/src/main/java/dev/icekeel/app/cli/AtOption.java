package dev.icekeel.app.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin for {@code --at}. */
final class AtOption {
  @Option(
      names = "--at",
      paramLabel = "REF",
      description = "A snapshot id, a branch, a tag or a time.")
  private @Nullable String ref;

  Optional<String> text() {
    return Optional.ofNullable(ref);
  }
}
