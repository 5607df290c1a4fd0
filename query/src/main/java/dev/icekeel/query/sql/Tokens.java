package dev.icekeel.query.sql;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The tokens of a text without its comments. An index out of range gives an END token. */
public final class Tokens {
  private final List<Token> tokens;
  private final Token end;

  public Tokens(String text) {
    tokens = Lexer.scan(text).stream().filter(token -> token.kind() != Token.Kind.COMMENT).toList();
    end = new Token(Token.Kind.END, "", text.length(), text.length());
  }

  public int size() {
    return tokens.size();
  }

  public Token get(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : end;
  }

  /** From the start of one token to the end of another. */
  public Span span(int first, int last) {
    return new Span(get(first).start(), get(last).end());
  }

  /** Whether these keywords or symbols stand in a row from an index on. */
  public boolean spell(int index, String... sequence) {
    return IntStream.range(0, sequence.length).allMatch(i -> get(index + i).is(sequence[i]));
  }

  /** The index after a token or, if it opens a bracket, after the matching one. */
  public int after(int index) {
    int depth = 0;
    int at = index;
    do {
      Token token = get(at++);
      depth += token.is("(", "[", "{") ? 1 : token.is(")", "]", "}") ? -1 : 0;
    } while (depth > 0 && at < tokens.size());
    return at;
  }

  /** The index of the first token that starts at or after an offset. */
  public int indexAt(int offset) {
    int found =
        Collections.binarySearch(
            tokens,
            new Token(Token.Kind.END, "", offset, offset),
            Comparator.comparingInt(Token::start));
    return found < 0 ? -found - 1 : found;
  }
}
