package dev.icekeel.catalog.settings;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The folder of the user's own files. It need not exist yet. */
public final class SettingsFolder {
  private SettingsFolder() {}

  public static Path ofUser() {
    return of(
        System.getenv(), System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
  }

  static Path of(Map<String, String> environment, String system, Path home) {
    Path usual;
    if (system.startsWith("Windows")) {
      usual = variable(environment, "APPDATA").orElse(home).resolve("Icekeel");
    } else if (system.startsWith("Mac")) {
      usual = home.resolve("Library/Application Support/Icekeel");
    } else {
      usual =
          variable(environment, "XDG_CONFIG_HOME")
              .orElse(home.resolve(".config"))
              .resolve("icekeel");
    }
    return variable(environment, "ICEKEEL_CONFIG_DIR").orElse(usual);
  }

  static Optional<Path> variable(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name))
        .filter(value -> !value.isBlank())
        .map(Path::of);
  }
}
