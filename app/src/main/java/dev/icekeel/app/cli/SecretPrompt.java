package dev.icekeel.app.cli;

import java.io.Console;
import java.util.Optional;

/** Asks for a secret without showing what is typed. */
final class SecretPrompt {
  private SecretPrompt() {}

  /** Empty where there is no terminal. */
  static Optional<String> ask(String key) {
    return Optional.ofNullable(System.console())
        .filter(Console::isTerminal)
        .map(console -> console.readPassword("%s: ", Terminal.harmless(key)))
        .map(String::new);
  }
}
