package dev.icekeel.viewers.sql;

import dev.icekeel.query.sql.Script;
import dev.icekeel.query.sql.Span;
import java.util.Optional;

/** One statement, and where it stands in its script. */
public record Statement(String text, Span span) {
  /**
   * The statement that the caret is in. Between two, it is the one that ends on the caret's line,
   * else the one that starts on it, else the one before.
   */
  static Optional<Statement> at(String script, int caret) {
    int lineStart = script.lastIndexOf('\n', caret - 1) + 1;
    Span chosen = null;
    for (Span span : Script.statements(script)) {
      boolean startsLaterOnLine =
          span.start() > caret && !script.substring(caret, span.start()).contains("\n");
      boolean follows = chosen != null && span.start() == caret && script.charAt(caret - 1) == ';';
      if (chosen == null
          || (span.start() <= caret && !follows)
          || (startsLaterOnLine && chosen.end() < lineStart)) {
        chosen = span;
      }
    }
    return Optional.ofNullable(chosen).map(span -> new Statement(span.of(script), span));
  }
}
