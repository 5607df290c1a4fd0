package dev.icekeel.viewers.theme;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.text.Font;

/** The bundled fonts, so that the window looks alike on every system. */
public final class Fonts {
  private static final String FOLDER = "/com/formdev/flatlaf/fonts/";
  private static final List<Font> LOADED =
      Stream.of(
              "inter/Inter-Regular.otf",
              "inter/Inter-Italic.otf",
              "inter/Inter-SemiBold.otf",
              "inter/Inter-Bold.otf",
              "jetbrains_mono/JetBrainsMono-Regular.ttf",
              "jetbrains_mono/JetBrainsMono-Italic.ttf",
              "jetbrains_mono/JetBrainsMono-Bold.ttf")
          .map(Fonts::read)
          .toList();

  private Fonts() {}

  /** For a canvas; controls take their font from CSS. */
  public static Font text(double size) {
    return Font.font("Inter", size);
  }

  /** For a canvas; controls take the style class {@code mono}. */
  public static Font mono(double size) {
    return Font.font("JetBrains Mono", size);
  }

  static List<Font> load() {
    return LOADED;
  }

  private static Font read(String file) {
    return Font.loadFont(
        Objects.requireNonNull(Fonts.class.getResource(FOLDER + file), file).toExternalForm(), 13);
  }
}
