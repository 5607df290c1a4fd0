package dev.icekeel.viewers.file;

import dev.icekeel.table.file.FilePart;
import dev.icekeel.viewers.theme.Tone;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** The colour of each role that bytes can have, the same in strips, trees and hex. */
final class PartTones {
  private PartTones() {}

  static Tone of(FilePart.Role role) {
    return switch (role) {
      case FRAMING -> Tone.PURPLE;
      case METADATA -> Tone.TEAL;
      case DATA -> Tone.ACCENT;
      case INDEX -> Tone.WARNING;
      case UNACCOUNTED -> Tone.NEUTRAL;
    };
  }

  static Node swatch(Tone tone) {
    Region swatch = new Region();
    swatch.getStyleClass().add("swatch");
    return tone.paint(swatch);
  }
}
