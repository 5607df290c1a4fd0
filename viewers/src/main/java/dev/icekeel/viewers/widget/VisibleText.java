package dev.icekeel.viewers.widget;

/**
 * Makes text from a table fit to show: what would be invisible, break a line or reorder the letters
 * around it becomes a visible sign, and a very long text is cut.
 */
public final class VisibleText {
  private static final int LONGEST = 2000;

  private VisibleText() {}

  public static String line(String text) {
    return line(text, LONGEST);
  }

  public static String line(String text, int mostLetters) {
    return shown(text, mostLetters, false);
  }

  /** For a message, whose line breaks and tabs are meant. */
  public static String lines(String text) {
    return shown(text.replace("\r\n", "\n"), LONGEST, true);
  }

  private static String shown(String text, int mostLetters, boolean keepsBreaks) {
    var shown = new StringBuilder();
    text.codePoints()
        .limit(mostLetters)
        .map(letter -> keepsBreaks && (letter == '\n' || letter == '\t') ? letter : sign(letter))
        .forEach(shown::appendCodePoint);
    return shown.length() < text.length() ? shown + "…" : shown.toString();
  }

  private static int sign(int letter) {
    if (letter == '\n') {
      return '↵';
    } else if (letter == '\t') {
      return '⇥';
    } else if (letter < ' ') {
      return '␀' + letter;
    }
    boolean reorders =
        (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
    return reorders || Character.isISOControl(letter) ? '�' : letter;
  }
}
