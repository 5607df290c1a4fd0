package dev.icekeel.query.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts any text into tokens as DuckDB does. An unclosed quote or comment runs to the end. */
public final class Lexer {
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d[\\d_]*+\\.?|\\.\\d)[\\d_]*+(?:[eE][+-]?\\d++)?");
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*+)?\\$");

  private final String text;

  private Lexer(String text) {
    this.text = text;
  }

  /** Every token, comments included. */
  public static List<Token> scan(String text) {
    var lexer = new Lexer(text);
    List<Token> tokens = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      if (isSpace(text.charAt(at))) {
        at++;
      } else {
        tokens.add(lexer.tokenAt(at));
        at = tokens.getLast().end();
      }
    }
    return tokens;
  }

  private Token tokenAt(int at) {
    char first = text.charAt(at);
    if (text.startsWith("--", at)) {
      return token(Token.Kind.COMMENT, at, endOf(at, c -> c != '\n' && c != '\r'));
    } else if (text.startsWith("/*", at)) {
      return token(Token.Kind.COMMENT, at, endOfComment(at));
    } else if (first == '\'') {
      return token(Token.Kind.STRING, at, endOfQuote(at, false));
    } else if (text.regionMatches(true, at, "e'", 0, 2)) {
      return token(Token.Kind.STRING, at, endOfQuote(at + 1, true));
    } else if (first == '"' || first == '`') {
      return token(Token.Kind.QUOTED, at, endOfQuote(at, false));
    } else if (isLetter(first)) {
      return token(
          Token.Kind.WORD, at, endOf(at, c -> isLetter(c) || Character.isDigit(c) || c == '$'));
    }
    Matcher number = NUMBER.matcher(text).region(at, text.length());
    if (number.lookingAt()) {
      return token(Token.Kind.NUMBER, at, number.end());
    }
    Matcher dollars = DOLLAR_QUOTE.matcher(text).region(at, text.length());
    if (dollars.lookingAt()) {
      int close = text.indexOf(dollars.group(), dollars.end());
      return token(
          Token.Kind.STRING, at, close < 0 ? text.length() : close + dollars.group().length());
    }
    return token(Token.Kind.SYMBOL, at, at + (text.startsWith("=>", at) ? 2 : 1));
  }

  private Token token(Token.Kind kind, int start, int end) {
    return new Token(kind, text.substring(start, end), start, end);
  }

  private int endOf(int start, IntPredicate belongs) {
    int at = start;
    while (at < text.length() && belongs.test(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private int endOfQuote(int start, boolean backslashEscapes) {
    char quote = text.charAt(start);
    int at = start + 1;
    while (at < text.length()) {
      char c = text.charAt(at);
      boolean doubled = c == quote && at + 1 < text.length() && text.charAt(at + 1) == quote;
      if (c == quote && !doubled) {
        return at + 1;
      }
      at += doubled || (backslashEscapes && c == '\\') ? 2 : 1;
    }
    return text.length();
  }

  private int endOfComment(int start) {
    int depth = 0;
    int at = start;
    do {
      int step = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      depth += step;
      at += step == 0 ? 1 : 2;
    } while (depth > 0 && at < text.length());
    return at;
  }

  private static boolean isLetter(int c) {
    return c == '_' || Character.isLetter(c) || (c > 127 && !isSpace(c));
  }

  /** Also the spaces that come with text pasted from a web page, and a byte order mark. */
  static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF;
  }
}
