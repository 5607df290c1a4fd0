package dev.icekeel.query.sql;

import java.util.Arrays;

/** A word, literal, symbol or comment of SQL, from {@code start} up to {@code end} in its text. */
public record Token(Kind kind, String text, int start, int end) {
  public enum Kind {
    WORD,
    /** A name in double quotes or backticks. */
    QUOTED,
    STRING,
    NUMBER,
    SYMBOL,
    COMMENT,
    /** Stands past the last token. */
    END
  }

  /** Whether this is one of the keywords or symbols, which are given in lower case. */
  public boolean is(String... spellings) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && Arrays.asList(spellings).contains(Sql.fold(text));
  }

  public Span span() {
    return new Span(start, end);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED;
  }

  /** The text without its quotes. */
  public String unquoted() {
    String quote = text.isEmpty() ? "" : text.substring(0, 1);
    boolean quoted = kind == Kind.QUOTED || (kind == Kind.STRING && quote.equals("'"));
    return quoted && text.length() > 1 && text.endsWith(quote)
        ? text.substring(1, text.length() - 1).replace(quote + quote, quote)
        : text;
  }
}
