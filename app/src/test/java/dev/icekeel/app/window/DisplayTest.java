package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class DisplayTest {
  @Test
  void linuxNeedsAnXDisplayAndOtherSystemsDoNot() {
    Display.require("Mac OS X", Map.of());
    Display.require("Linux", Map.of("DISPLAY", ":0"));
    assertThatThrownBy(() -> Display.require("Linux", Map.of()))
        .hasMessageContaining("DISPLAY is not set")
        .hasMessageContaining("icekeel --help");
    assertThatThrownBy(() -> Display.require("Linux", Map.of("WAYLAND_DISPLAY", "wayland-0")))
        .hasMessageContaining("XWayland");
  }

  @Test
  void aMissingLibraryIsNamedWithHowToGetIt() {
    Throwable failure =
        new RuntimeException(
            new UnsupportedOperationException("Unable to load glass GTK library."));
    assertThat(Display.explain(failure, Map.of())).hasMessageContaining("apt install libgtk-3-0");
  }
}
