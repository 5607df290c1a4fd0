package dev.icekeel.app;

import dev.icekeel.app.cli.Icekeel;
import dev.icekeel.app.cli.Terminal;

/** The entry point. It does not extend JavaFX's Application, so that commands need no display. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.getProperties().putIfAbsent("java.net.useSystemProxies", "true");
    System.exit(Icekeel.run(Terminal.ofProcess(), arguments));
  }
}
