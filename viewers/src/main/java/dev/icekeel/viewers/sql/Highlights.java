package dev.icekeel.viewers.sql;

import dev.icekeel.query.sql.Keywords;
import dev.icekeel.query.sql.Lexer;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The colours of a script, line by line. */
final class Highlights {
  private final String script;
  private final List<Run> coloured = new ArrayList<>();

  /** A stretch of the script and its style class. */
  record Run(Span span, String style) {}

  Highlights(String script) {
    this.script = script;
    List<Token> tokens = Lexer.scan(script);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean called =
          i + 1 < tokens.size()
              && tokens.get(i + 1).is("(")
              && tokens.get(i + 1).start() == token.end();
      boolean member = i > 0 && tokens.get(i - 1).is(".");
      styleOf(token, called, member)
          .ifPresent(style -> coloured.add(new Run(new Span(token.start(), token.end()), style)));
    }
  }

  String script() {
    return script;
  }

  /** Runs that cover a line from end to end. */
  List<Run> of(Span line) {
    List<Run> runs = new ArrayList<>();
    int reached = line.start();
    for (Run run : coloured) {
      int start = Math.max(run.span().start(), line.start());
      int end = Math.min(run.span().end(), line.end());
      if (start < end) {
        if (reached < start) {
          runs.add(new Run(new Span(reached, start), "sql-plain"));
        }
        runs.add(new Run(new Span(start, end), run.style()));
        reached = end;
      }
    }
    if (reached < line.end() || runs.isEmpty()) {
      runs.add(new Run(new Span(reached, line.end()), "sql-plain"));
    }
    return runs;
  }

  private static Optional<String> styleOf(Token token, boolean called, boolean member) {
    return Optional.ofNullable(
        switch (token.kind()) {
          case WORD -> {
            if (!member && Keywords.USUAL.contains(Sql.fold(token.text()))) {
              yield "sql-keyword";
            }
            yield called ? "sql-function" : null;
          }
          case QUOTED -> "sql-quoted";
          case STRING -> "sql-string";
          case NUMBER -> "sql-number";
          case COMMENT -> "sql-comment";
          case SYMBOL, END -> null;
        });
  }
}
