package dev.icekeel.query.sql;

import java.util.ArrayList;
import java.util.List;

/** Text that holds statements separated by semicolons. */
public final class Script {
  private Script() {}

  /** Each statement from its first token to its last, without the semicolon. */
  public static List<Span> statements(String script) {
    var tokens = new Tokens(script);
    List<Span> statements = new ArrayList<>();
    int first = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i == tokens.size() || tokens.get(i).is(";")) {
        if (i > first) {
          statements.add(
              new Span(
                  tokens.get(first).start(),
                  endOfHints(script, tokens.get(i - 1).end(), tokens.get(i).start())));
        }
        first = i + 1;
      }
    }
    return statements;
  }

  /**
   * The end of the last hint in a stretch of comments. A hint belongs to the statement that it
   * follows.
   */
  private static int endOfHints(String script, int from, int to) {
    return from
        + Lexer.scan(script.substring(from, to)).stream()
            .filter(comment -> comment.text().startsWith("/*+"))
            .mapToInt(Token::end)
            .max()
            .orElse(0);
  }
}
