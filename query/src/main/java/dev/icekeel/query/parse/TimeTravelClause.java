package dev.icekeel.query.parse;

import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Token;
import dev.icekeel.query.sql.Tokens;
import java.util.Optional;

/**
 * A clause such as {@code AT (VERSION => 5)} or {@code FOR TIMESTAMP AS OF '…'}.
 *
 * @param clause where it stands in the statement as typed, and {@code value} where its value does
 */
public record TimeTravelClause(Unit unit, Span clause, Span value) {
  public enum Unit {
    VERSION,
    TIMESTAMP
  }

  private static final String[] CLAUSE_WORDS =
      ("as where group order limit offset having qualify window union except intersect join inner"
              + " left right full cross natural anti semi asof positional on using select"
              + " tablesample pivot unpivot , ) ;")
          .split(" ");
  private static final String[] TYPE_WORDS = {"timestamp", "timestamptz", "date", "interval"};

  /** The clause that starts at a token, in DuckDB's, Spark's, Trino's or Hive's spelling. */
  static Optional<TimeTravelClause> at(Tokens tokens, int index) {
    if (tokens.spell(index, "at", "(") && tokens.get(index + 3).is("=>")) {
      int close = tokens.after(index + 1) - 1;
      Unit unit = unit(tokens.get(index + 2)).orElseThrow(() -> misspelled(tokens.get(index + 2)));
      if (close <= index + 4 || !tokens.get(close).is(")")) {
        throw misspelled(tokens.get(index));
      }
      return Optional.of(
          new TimeTravelClause(unit, tokens.span(index, close), tokens.span(index + 4, close - 1)));
    }
    int word = tokens.get(index).is("for") ? index + 1 : index;
    if (!tokens.spell(word + 1, "as", "of")) {
      return Optional.empty();
    }
    int last = endOfValue(tokens, word + 3) - 1;
    return unit(tokens.get(word))
        .map(
            unit ->
                new TimeTravelClause(unit, tokens.span(index, last), tokens.span(word + 3, last)));
  }

  private static QueryException misspelled(Token token) {
    return new QueryException(
        "Write AT (VERSION => a snapshot id, 'branch' or 'tag') or AT (TIMESTAMP => a time).",
        token.span());
  }

  private static Optional<Unit> unit(Token word) {
    if (word.is("version", "system_version")) {
      return Optional.of(Unit.VERSION);
    }
    return word.is("timestamp", "system_time") ? Optional.of(Unit.TIMESTAMP) : Optional.empty();
  }

  /** The index after a value without brackets, which ends where an alias or a clause begins. */
  private static int endOfValue(Tokens tokens, int first) {
    int at = tokens.after(first);
    while (at < tokens.size() && !tokens.get(at).is(CLAUSE_WORDS)) {
      Token previous = tokens.get(at - 1);
      boolean continues =
          (previous.kind() == Token.Kind.SYMBOL && !previous.is(")"))
              || previous.is(TYPE_WORDS)
              || tokens.get(at - 2).is("interval");
      if (tokens.get(at).isName() && !continues) {
        break;
      }
      at = tokens.after(at);
    }
    return at;
  }
}
