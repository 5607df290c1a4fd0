package dev.icekeel.catalog.settings;

import java.nio.file.Path;
import java.util.Optional;

/** The user's folder for what Icekeel can make again. It need not exist yet. */
public final class CacheFolder {
  private CacheFolder() {}

  public static Path ofUser() {
    Path home = Path.of(System.getProperty("user.home"));
    String system = System.getProperty("os.name");
    Path usual;
    if (system.startsWith("Windows")) {
      usual = variable("LOCALAPPDATA").orElse(home).resolve("Icekeel/Cache");
    } else if (system.startsWith("Mac")) {
      usual = home.resolve("Library/Caches/Icekeel");
    } else {
      usual = variable("XDG_CACHE_HOME").orElse(home.resolve(".cache")).resolve("icekeel");
    }
    return variable("ICEKEEL_CACHE_DIR").orElse(usual);
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank()).map(Path::of);
  }
}
