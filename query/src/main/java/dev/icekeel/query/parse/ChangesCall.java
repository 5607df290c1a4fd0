package dev.icekeel.query.parse;

import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Token;
import dev.icekeel.query.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A call of {@code changes(table, from, to)}. Spans are of the statement as typed.
 *
 * @param arguments the brackets and all between them
 */
public record ChangesCall(
    Span name, Span arguments, List<String> table, TimeTravelClause from, TimeTravelClause to) {
  static Optional<ChangesCall> at(Tokens tokens, int index) {
    if (!tokens.spell(index, "changes", "(")
        || !tokens.get(index - 1).is("from", "join", ",", "(")) {
      return Optional.empty();
    }
    int close = tokens.after(index + 1) - 1;
    if (tokens.get(close + 1).is("as") && tokens.get(close + 2).is("(", "materialized", "not")) {
      return Optional.empty(); // A CTE of this name, with its columns.
    }
    List<Integer> commas = new ArrayList<>();
    for (int at = index + 2; at < close; at = tokens.after(at)) {
      if (tokens.get(at).is(",")) {
        commas.add(at);
      }
    }
    if (commas.size() != 2
        || !tokens.get(close).is(")")
        || commas.getFirst() == index + 2
        || commas.getLast() == commas.getFirst() + 1
        || close == commas.getLast() + 1) {
      throw new QueryException(
          "Write changes(t, from, to), where from and to are each a snapshot id, 'branch', 'tag' or time.",
          tokens.span(index, index));
    }
    List<String> table = new ArrayList<>();
    for (int at = index + 2; at < commas.getFirst(); at++) {
      Token token = tokens.get(at);
      if (token.kind() == Token.Kind.STRING) {
        Pattern.compile("\\.").splitAsStream(token.unquoted()).forEach(table::add);
      } else if (!token.is(".")) {
        table.add(token.unquoted());
      }
    }
    return Optional.of(
        new ChangesCall(
            tokens.span(index, index),
            tokens.span(index + 1, close),
            table.isEmpty() ? List.of("") : table,
            point(tokens, commas.getFirst() + 1, commas.getLast() - 1),
            point(tokens, commas.getLast() + 1, close - 1)));
  }

  private static TimeTravelClause point(Tokens tokens, int first, int last) {
    Span value = tokens.span(first, last);
    boolean isTime =
        tokens.get(first).is("timestamp", "timestamptz", "date", "now", "current_timestamp");
    return new TimeTravelClause(
        isTime ? TimeTravelClause.Unit.TIMESTAMP : TimeTravelClause.Unit.VERSION, value, value);
  }
}
