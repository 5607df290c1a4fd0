package dev.icekeel.query.parse;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Tokens;
import java.util.Optional;

/** The one statement that is not a query. */
public final class TimeZoneSetting {
  private TimeZoneSetting() {}

  /** The zone that SET TimeZone, SET TIME ZONE or RESET TimeZone asks for. */
  public static Optional<String> in(String statement) {
    var tokens = new Tokens(statement);
    int at = tokens.get(1).is("session", "local", "global") ? 2 : 1;
    if (tokens.spell(at, "time", "zone")) {
      at += 2;
    } else if (Sql.fold(tokens.get(at).unquoted()).equals("timezone")) {
      at++;
    } else {
      return Optional.empty();
    }
    at += tokens.get(at).is("=", "to") ? 1 : 0;
    int end = tokens.size() - (tokens.get(tokens.size() - 1).is(";") ? 1 : 0);
    if (tokens.get(0).is("reset") && at == end) {
      return Optional.of("UTC");
    }
    return tokens.get(0).is("set") && at + 1 == end
        ? Optional.of(tokens.get(at).is("default") ? "UTC" : tokens.get(at).unquoted())
        : Optional.empty();
  }
}
