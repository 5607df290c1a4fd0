package dev.icekeel.query.trino;

import dev.icekeel.query.sql.Lexer;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Respells the constants of a condition that was made from a result's cells. */
public final class TrinoLiterals {
  private static final Pattern TYPE =
      Pattern.compile("::(TIMESTAMP|TIME|DATE|UUID|DOUBLE|FLOAT)(?:TZ)?(?:_NS| WITH TIME ZONE)?");

  private TrinoLiterals() {}

  /** Turns DuckDB's {@code '2026-01-01'::DATE} into {@code DATE '2026-01-01'}. */
  public static String in(String condition) {
    List<Rewrite.Edit> edits = new ArrayList<>();
    for (Token token : Lexer.scan(condition)) {
      Matcher type = TYPE.matcher(condition).region(token.end(), condition.length());
      if (token.kind() == Token.Kind.STRING && type.lookingAt()) {
        edits.add(
            new Rewrite.Edit(
                token.start(),
                type.end(),
                type.group(1).replace("FLOAT", "REAL") + " " + token.text()));
      }
    }
    return Rewrite.of(condition).with(edits).text();
  }
}
