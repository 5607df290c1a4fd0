package dev.icekeel.catalog.settings;

import java.nio.file.Path;
import java.util.Map;

/** Where Icekeel keeps a user's files on each system. The folders need not exist yet. */
public record UserFolders(Path settings, Path cache) {
  public static UserFolders ofUser() {
    return of(
        System.getenv(), System.getProperty("os.name"), Path.of(System.getProperty("user.home")));
  }

  static UserFolders of(Map<String, String> environment, String system, Path home) {
    Path settings;
    Path cache;
    if (system.startsWith("Windows")) {
      settings = variable(environment, "APPDATA", home).resolve("Icekeel");
      cache = variable(environment, "LOCALAPPDATA", home).resolve("Icekeel/Cache");
    } else if (system.startsWith("Mac")) {
      settings = home.resolve("Library/Application Support/Icekeel");
      cache = home.resolve("Library/Caches/Icekeel");
    } else {
      settings =
          variable(environment, "XDG_CONFIG_HOME", home.resolve(".config")).resolve("icekeel");
      cache = variable(environment, "XDG_CACHE_HOME", home.resolve(".cache")).resolve("icekeel");
    }
    return new UserFolders(
        variable(environment, "ICEKEEL_CONFIG_DIR", settings),
        variable(environment, "ICEKEEL_CACHE_DIR", cache));
  }

  private static Path variable(Map<String, String> environment, String name, Path otherwise) {
    String value = environment.getOrDefault(name, "");
    return value.isBlank() ? otherwise : Path.of(value);
  }
}
