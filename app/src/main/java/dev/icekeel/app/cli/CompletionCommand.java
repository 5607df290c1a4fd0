package dev.icekeel.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code icekeel completion}. */
@Command(
    name = "completion",
    description = "Prints a script that completes commands and options in Bash and Zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(icekeel completion)")
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public void run() {
    CommandLine root = spec.root().commandLine();
    root.getOut().print(AutoComplete.bash(root.getCommandName(), root));
  }
}
