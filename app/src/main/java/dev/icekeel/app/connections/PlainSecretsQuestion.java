package dev.icekeel.app.connections;

import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;

/**
 * Moves old secrets from the connections' file to the keychain, and asks the user if there is none.
 */
public record PlainSecretsQuestion(Connections connections, Tasks tasks, Consumer<Banner> show) {
  public void askIfNeeded() {
    tasks.start(
        "Reading connections", _ -> connections.moveSecretsToKeychain(), this::ask, this::fail);
  }

  private void ask(Map<String, Set<String>> keysByConnection) {
    if (keysByConnection.isEmpty()) {
      return;
    }
    var which = new StringJoiner("; ");
    keysByConnection.forEach((name, keys) -> which.add(String.join(", ", keys) + " of @" + name));
    var banner =
        new Banner(
            Tone.WARNING,
            "connections.json holds what may be secrets in plain text ("
                + which
                + "), and there is no keychain to move them to. If you remove them, you must enter them again each time Icekeel starts.");
    banner.action("Keep them", () -> answer(banner, connections::keepSecretsInFile));
    banner.action(
        "Remove them from the file", () -> answer(banner, connections::removeSecretsFromFile));
    show.accept(banner.dismissible());
  }

  private void answer(Banner question, Runnable change) {
    tasks.start(
        "Saving the connections",
        _ -> {
          change.run();
          return question;
        },
        Banner::dismiss,
        this::fail);
  }

  private void fail(Throwable failure) {
    show.accept(new Banner(Tone.DANGER, Failures.message(failure)).dismissible());
  }
}
