package dev.icekeel.viewers.theme;

import java.util.Arrays;

/** The colour of a snapshot's operation. */
public enum OperationStyle {
  APPEND(Tone.SUCCESS),
  OVERWRITE(Tone.WARNING),
  DELETE(Tone.DANGER),
  REPLACE(Tone.PURPLE),
  UNKNOWN(Tone.NEUTRAL);

  private final Tone tone;

  OperationStyle(Tone tone) {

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
}
