package dev.icekeel.repair.steps;

import dev.icekeel.catalog.secret.Secrets;
import java.util.List;

/**
 * One thing for the user to do. It holds no secret.
 *
 * @param title as in "Copy the files"
 * @param text a few plain sentences
 * @param commands for bash or zsh, to be run in order. Each is whole, and may span lines.
 */
public record RepairStep(String title, String text, List<String> commands) {
  public RepairStep {
    text = Secrets.mask(text);
    commands = commands.stream().map(Secrets::mask).toList();
  }

  RepairStep(String title, String text, String... commands) {
    this(title, text, List.of(commands));
  }
}
