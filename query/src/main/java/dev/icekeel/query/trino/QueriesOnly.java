package dev.icekeel.query.trino;

import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Token;
import dev.icekeel.query.sql.Tokens;

/** Refuses every statement that could change anything, before it leaves this machine. */
final class QueriesOnly {
  private QueriesOnly() {}

  /** Gives the index of the token at which the query, SHOW or DESCRIBE begins. */
  static int check(Tokens tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      // Trino would cut such text into other tokens than those that were checked here.
      if (token.text().startsWith("`")
          || (token.kind() == Token.Kind.STRING && !token.text().startsWith("'"))) {
        throw refusal("Trino quotes names with \" and text with ', and in no other way.", token);
      } else if (token.is(";")) {
        throw refusal("Trino takes one statement at a time.", token);
      } else if (tokens.spell(i, "table", "(")) {
        checkTableFunction(tokens, i + 2);
      }
    }
    int first = afterExplain(tokens);
    int word = first;
    while (tokens.get(word).is("(")) {
      word++;
    }
    if (!tokens.get(word).is("select", "with", "values", "table") && !describes(tokens.get(word))) {
      throw refusal(
          tokens.get(word).is("from")
              ? "In Trino's dialect a query begins with SELECT, as in select * from t."
              : "Icekeel never writes, so it sends Trino only queries, EXPLAIN of a query, SHOW and DESCRIBE.",
          tokens.get(word));
    }
    return first;
  }

  static boolean describes(Token first) {
    return first.is("show", "describe", "desc");
  }

  /**
   * The index of the statement after any EXPLAIN. That must be checked, since EXPLAIN ANALYZE runs
   * it.
   */
  private static int afterExplain(Tokens tokens) {
    if (!tokens.get(0).is("explain")) {
      return 0;
    }
    int at = 1;
    while (tokens.get(at).is("analyze", "verbose")) {
      at++;
    }
    return tokens.get(at).is("(") && tokens.get(at + 1).is("type", "format")
        ? tokens.after(at)
        : at;
  }

  /**
   * Refuses unknown table functions. Those such as system.query hand any text to another database,
   * outside the transaction.
   */
  private static void checkTableFunction(Tokens tokens, int start) {
    int last = start;
    while (tokens.get(last + 1).is(".")) {
      last += 2;
    }
    Token name = tokens.get(last);
    if (tokens.get(last + 1).is("(") && !name.is("sequence", "exclude_columns", "table_changes")) {
      throw refusal(
          "A table function may write, so only sequence, exclude_columns and table_changes are sent to Trino.",
          name);
    }
  }

  private static QueryException refusal(String message, Token place) {
    return new QueryException(message, place.span());
  }
}
