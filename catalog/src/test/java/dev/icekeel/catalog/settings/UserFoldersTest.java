package dev.icekeel.catalog.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserFoldersTest {
  private static final Path HOME = Path.of("/u");
  private static final Map<String, String> OF_WINDOWS =
      Map.of("APPDATA", "/roaming", "LOCALAPPDATA", "/local", "XDG_CONFIG_HOME", "");

  @ParameterizedTest
  @CsvSource({
    "Linux, /u/.config/icekeel, /u/.cache/icekeel",
    "Mac OS X, /u/Library/Application Support/Icekeel, /u/Library/Caches/Icekeel",
    "Windows 11, /roaming/Icekeel, /local/Icekeel/Cache"
  })
  void theyFollowTheSystemUnlessAVariableNamesThem(String system, Path settings, Path cache) {
    assertThat(UserFolders.of(OF_WINDOWS, system, HOME).settings()).isEqualTo(settings);
    assertThat(UserFolders.of(OF_WINDOWS, system, HOME).cache()).isEqualTo(cache);

    var named = Map.of("ICEKEEL_CONFIG_DIR", "/s", "ICEKEEL_CACHE_DIR", "/c");
    assertThat(UserFolders.of(named, system, HOME).settings()).isEqualTo(Path.of("/s"));
    assertThat(UserFolders.of(named, system, HOME).cache()).isEqualTo(Path.of("/c"));
  }

  @Test
  void linuxHeedsTheXdgVariables() {
    var xdg = Map.of("XDG_CONFIG_HOME", "/s", "XDG_CACHE_HOME", "/c");
    assertThat(UserFolders.of(xdg, "Linux", HOME).settings()).isEqualTo(Path.of("/s/icekeel"));
    assertThat(UserFolders.of(xdg, "Linux", HOME).cache()).isEqualTo(Path.of("/c/icekeel"));
  }
}
