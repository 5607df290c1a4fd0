package dev.icekeel.catalog.settings;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The folder of the user's own files. It need not exist yet. */
public final class SettingsFolder {
  private SettingsFolder() {}

  public static Path ofUser() {
    return of(
        System.getenv(), System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
  }

  static Path of(Map<String, String> environment, String system, Path home) {
    Function<String, Optional<Path>> variable =
        name ->
            Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    Path usual;
    if (system.startsWith("Windows")) {
      usual = variable.apply("APPDATA").orElse(home).resolve("Icekeel");
    } else if (system.startsWith("Mac")) {
      usual = home.resolve("Library/Application Support/Icekeel");
    } else {
      usual = variable.apply("XDG_CONFIG_HOME").orElse(home.resolve(".config")).resolve("icekeel");
    }
    return variable.apply("ICEKEEL_CONFIG_DIR").orElse(usual);
  }
}
