package dev.icekeel.query.trino;

import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The WITH clauses that give the open table's names to its snapshot. They leave it to Trino to say
 * where a name means a table.
 */
final class SnapshotClauses {
  private final Tokens tokens;

  /** The names to define, by the first token of the query that is to define them. */
  private final Map<Integer, Set<String>> names = new TreeMap<>();

  /** One query of a WITH clause, whose tokens run from the start up to the end. */
  private record Definition(String name, int start, int end) {}

  SnapshotClauses(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Pins the name that stands at a token, in the statement that starts at another. */
  void add(int at, int statement) {
    String name = Sql.fold(tokens.get(at).unquoted());
    int query = afterPreamble(statement);
    while (true) {
      List<Definition> definitions = definitions(query);
      Optional<Definition> own =
          definitions.stream().filter(each -> each.name.equals(name)).findFirst();
      if (own.isEmpty()) {
        names.computeIfAbsent(query, _ -> new TreeSet<>()).add(name);
        return;
      }
      // In "with orders as (select * from orders)" the second name still means the table.
      int shadowed = tokens.get(query + 1).is("recursive") ? own.get().start : own.get().end;
      Optional<Definition> around =
          definitions.stream().filter(each -> each.start <= at && at < each.end).findFirst();
      if (at >= shadowed || around.isEmpty()) {
        return;
      }
      query = around.get().start;
    }
  }

  boolean isEmpty() {
    return names.isEmpty();
  }

  List<Rewrite.Edit> edits(String table) {
    return names.entrySet().stream().map(pin -> with(pin.getKey(), pin.getValue(), table)).toList();
  }

  private Rewrite.Edit with(int query, Set<String> aliases, String table) {
    String clauses =
        aliases.stream()
            .map(alias -> Sql.identifier(alias) + " AS (SELECT * FROM " + table + ")")
            .collect(Collectors.joining(", "));
    if (!tokens.get(query).is("with")) {
      return Rewrite.Edit.insert(tokens.get(query).start(), " WITH " + clauses + " ");
    }
    int last = tokens.get(query + 1).is("recursive") ? query + 1 : query;
    return Rewrite.Edit.insert(tokens.get(last).end(), " " + clauses + ",");
  }

  /** The index after any WITH SESSION and WITH FUNCTION, which come before the query's own WITH. */
  private int afterPreamble(int statement) {
    int at = statement;
    while (tokens.get(at).is("with")
        && tokens.get(at + 1).is("function", "session")
        && !tokens.get(at + 2).is("as", "(")) {
      do {
        at = tokens.after(at);
      } while (at < tokens.size()
          && (!tokens.get(at).is("select", "with", "values", "table")
              || tokens.spell(at, "with", "time", "zone")));
    }
    return at;
  }

  private List<Definition> definitions(int query) {
    List<Definition> definitions = new ArrayList<>();
    int before = tokens.spell(query, "with", "recursive") ? query + 1 : query;
    for (boolean more = tokens.get(query).is("with"); more; more = tokens.get(before).is(",")) {
      int as = tokens.get(before + 2).is("(") ? tokens.after(before + 2) : before + 2;
      int end = tokens.after(as + 1);
      definitions.add(new Definition(Sql.fold(tokens.get(before + 1).unquoted()), as + 2, end));
      before = end;
    }
    return definitions;
  }
}
