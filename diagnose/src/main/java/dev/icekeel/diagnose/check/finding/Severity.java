package dev.icekeel.diagnose.check.finding;

import dev.icekeel.table.value.Quantities;
import java.util.Locale;

/** How much a finding matters, the gravest first. */
public enum Severity {
  /**
   * The selected snapshot is unreadable or gives wrong answers, or the next write would do harm.
   */
  ERROR,
  /** Only history or an optional file is hurt, some engines refuse it, or it is a risk. */
  WARNING,
  /** It costs time or money, or is what a repair has left behind in history. */
  ADVICE;

  /** As in "2 errors" or "1 piece of advice". */
  public String count(long count) {
    return this == ADVICE
        ? Quantities.count(count, "piece") + " of advice"
        : Quantities.count(count, toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
