package dev.icekeel.viewers.grid;

import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ColumnType;
import java.util.Locale;

/** How values and types are written in a grid. */
public final class CellText {
  private static final int LONGEST = 400;

  private CellText() {}

  /** The start of a text on one line, with what would be invisible or reorder it made visible. */
  public static String oneLine(String text) {
    var line = new StringBuilder();
    text.codePoints().limit(LONGEST).map(CellText::visible).forEach(line::appendCodePoint);
    return line.length() < text.length() ? line + "…" : line.toString();
  }

  static String of(Cell cell) {
    return cell instanceof Cell.Scalar(Cell.Kind kind, String hex) && kind == Cell.Kind.BINARY
        ? "0x" + oneLine(hex)
        : oneLine(cell.text());
  }

  /** A type in a word or two. */
  public static String of(ColumnType type) {
    return switch (type) {
      case ColumnType.Struct _ -> "struct";
      case ColumnType.MapOf _ -> "map";
      case ColumnType.ListOf list -> of(list.element()) + "[]";
      case ColumnType.Scalar _, ColumnType.Variant _ ->
          type.name()
              .toLowerCase(Locale.ROOT)
              .replace(" with time zone", "tz")
              .replaceFirst("(?s)^enum.*", "enum");
    };
  }

  /** The room that a text takes, in letters of a monospaced font. */
  static int width(String text) {
    return text.codePoints().map(letter -> letter < 0x2190 ? 1 : 2).sum();
  }

  private static int visible(int letter) {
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
