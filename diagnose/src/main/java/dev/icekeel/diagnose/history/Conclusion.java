package dev.icekeel.diagnose.history;

/** What the copies of a row amount to in one snapshot. */
public record Conclusion(Kind kind, String text) {
  public enum Kind {
    SAME_FILE_TWICE,
    MISSED_DELETE,
    TWO_FILES,
    TWICE_IN_ONE_FILE,
    ONE_ROW,
    DIFFERENT_ROWS,
    NOT_LIVE,
    NOT_FOUND,
    /** Damage may hide a copy or a delete. */
    UNKNOWN;

    public boolean isFault() {
      return compareTo(ONE_ROW) < 0;
    }
  }
}
