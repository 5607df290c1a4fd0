package dev.icekeel.viewers.session;

import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.Tone;
import java.util.Locale;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2MZ;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** How bad the worst finding on a node or snapshot is, least first. */
public enum Mark {
  ADVICE,
  WARNING,
  ERROR;

  public Tone tone() {
    return switch (this) {
      case ADVICE -> Tone.ACCENT;
      case WARNING -> Tone.WARNING;
      case ERROR -> Tone.DANGER;
    };
  }

  public FontIcon icon() {
    Ikon glyph =
        switch (this) {
          case ADVICE -> Material2OutlinedAL.LIGHTBULB;
          case WARNING -> Material2MZ.WARNING;
          case ERROR -> Material2AL.ERROR;
        };
    FontIcon icon = Icons.of(glyph, tone());
    icon.setAccessibleText(name().toLowerCase(Locale.ROOT));
    return icon;
  }

  public static Mark worse(Mark one, Mark other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
