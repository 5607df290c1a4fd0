package dev.icekeel.query.result;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Token;
import dev.icekeel.query.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the name of a DuckDB type. */
final class TypeNames {
  private static final Pattern NUMBERS =
      Pattern.compile("u?(tinyint|smallint|integer|bigint|hugeint)|bignum|float|double|decimal");

  private final String text;
  private final Tokens tokens;
  private int at;

  TypeNames(String text) {
    this.text = text;
    this.tokens = new Tokens(text);
  }

  ColumnType next() {
    int first = at;
    ColumnType type = element();
    while (tokens.get(at).is("[")) {
      at = tokens.after(at);
      type = new ColumnType.ListOf(since(first), type);
    }
    return type;
  }

  private ColumnType element() {
    int first = at;
    Token word = tokens.get(at++);
    if (word.is("struct", "tuple", "map")) {
      List<ResultColumn> parts = parts(word.is("struct"));
      return word.is("map")
          ? new ColumnType.MapOf(since(first), parts.get(0).type(), parts.get(1).type())
          : new ColumnType.Struct(since(first), parts);
    }
    while (at < tokens.size() && !tokens.get(at).is(",", ")", "[")) {
      at = tokens.after(at);
    }
    return word.is("variant", "json")
        ? new ColumnType.Variant(since(first))
        : new ColumnType.Scalar(since(first), kind(Sql.fold(word.text())));
  }

  private List<ResultColumn> parts(boolean named) {
    List<ResultColumn> parts = new ArrayList<>();
    if (tokens.get(at).is("(")) {
      do {
        at++;
        if (!tokens.get(at).is(")")) {
          String name = named ? tokens.get(at++).unquoted() : String.valueOf(parts.size() + 1);
          parts.add(new ResultColumn(name, next()));
        }
      } while (tokens.get(at).is(","));
      at++;
    }
    return parts;
  }

  private String since(int first) {
    return text.substring(tokens.get(first).start(), tokens.get(at - 1).end());
  }

  private static Cell.Kind kind(String word) {
    if (NUMBERS.matcher(word).matches()) {
      return Cell.Kind.NUMBER;
    } else if (word.equals("date") || word.startsWith("time")) {
      return Cell.Kind.TEMPORAL;
    } else if (word.equals("boolean")) {
      return Cell.Kind.BOOLEAN;
    }
    return word.equals("blob") ? Cell.Kind.BINARY : Cell.Kind.TEXT;
  }
}
