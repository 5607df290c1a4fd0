package dev.icekeel.viewers.theme;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Icons at the size of a line of text. */
public final class Icons {
  private Icons() {}

  public static FontIcon of(Ikon glyph) {
    return of(glyph, Tone.NEUTRAL);
  }

  public static FontIcon of(Ikon glyph, Tone tone) {
    return of(glyph.getDescription(), tone);
  }

  static FontIcon of(String glyph, Tone tone) {
    FontIcon icon = new FontIcon(glyph);
    icon.getStyleClass().add("icon");
    return tone.paint(icon);
  }
}
