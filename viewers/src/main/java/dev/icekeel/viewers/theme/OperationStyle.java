package dev.icekeel.viewers.theme;

import java.util.Arrays;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2MZ;

/** The colour and icon of a snapshot's operation. */
public enum OperationStyle {
  APPEND(Material2AL.ADD, Tone.SUCCESS),
  OVERWRITE(Material2AL.EDIT, Tone.WARNING),
  DELETE(Material2MZ.REMOVE, Tone.DANGER),
  REPLACE(Material2AL.AUTORENEW, Tone.PURPLE),
  UNKNOWN(Material2AL.HELP_OUTLINE, Tone.NEUTRAL);

  private final String glyph;
  private final Tone tone;

  OperationStyle(Ikon glyph, Tone tone) {
    this.glyph = glyph.getDescription();
    this.tone = tone;
  }

  /** The style for an operation as a snapshot's summary spells it. */
  public static OperationStyle of(String operation) {
    return Arrays.stream(values())
        .filter(style -> style.name().equalsIgnoreCase(operation))
        .findFirst()
        .orElse(UNKNOWN);
  }

  public Tone tone() {
    return tone;
  }

  public FontIcon icon() {
    return Icons.of(glyph, tone);
  }
}
