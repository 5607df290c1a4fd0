package dev.icekeel.catalog.settings;

import static dev.icekeel.catalog.settings.SettingsFolder.variable;

import java.nio.file.Path;
import java.util.Map;

/** The user's folder for what Icekeel can make again. It need not exist yet. */
public final class CacheFolder {
  private CacheFolder() {}

  public static Path ofUser() {
    return of(
        System.getenv(), System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
  }

  static Path of(Map<String, String> environment, String system, Path home) {
    Path usual;
    if (system.startsWith("Windows")) {
      usual = variable(environment, "LOCALAPPDATA").orElse(home).resolve("Icekeel/Cache");
    } else if (system.startsWith("Mac")) {
      usual = home.resolve("Library/Caches/Icekeel");
    } else {
      usual =
          variable(environment, "XDG_CACHE_HOME").orElse(home.resolve(".cache")).resolve("icekeel");
    }
    return variable(environment, "ICEKEEL_CACHE_DIR").orElse(usual);
  }
}
