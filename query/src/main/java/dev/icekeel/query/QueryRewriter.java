package dev.icekeel.query;

import dev.icekeel.query.parse.Block;
import dev.icekeel.query.parse.TableReference;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Rewrite.Edit;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Token;
import dev.icekeel.query.sql.Tokens;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Edits a query so that it reads our relations, leaving all else as the user typed it. */
final class QueryRewriter {
  private final Rewrite query;
  private final Tokens tokens;
  private final Set<Edit> edits = new LinkedHashSet<>();

  private QueryRewriter(Rewrite query) {
    this.query = query;
    this.tokens = new Tokens(query.text());
  }

  /** Takes one schema for each table. */
  static Rewrite of(Rewrite query, List<BoundTable> tables, List<String> schemas) {
    var rewriter = new QueryRewriter(query);
    for (int i = 0; i < tables.size(); i++) {
      TableReference reference = tables.get(i).reference();
      rewriter.edits.add(
          new Edit(
              reference.name().start(),
              reference.name().end(),
              " " + tables.get(i).nameIn(schemas.get(i))));
      rewriter.dropNamespaces(reference);
    }
    tables.stream()
        .filter(table -> !table.hidden().isEmpty())
        .collect(Collectors.groupingBy(table -> table.reference().block()))
        .forEach(rewriter::hideFromStars);
    return query.with(List.copyOf(rewriter.edits));
  }

  /** Turns shop.orders.id into orders.id. */
  private void dropNamespaces(TableReference table) {
    int length = table.path().size();
    for (Block.ColumnReference column : table.block().columns()) {
      if (length > 1
          && column.place().isPresent()
          && column.path().size() > length
          && folded(column.path().subList(0, length)).equals(folded(table.path()))) {
        int start = column.place().get().start();
        Token tableName = tokens.get(tokens.indexAt(start) + 2 * (length - 1));
        edits.add(new Edit(start, tableName.start(), ""));
      }
    }
  }

  private static List<String> folded(List<String> names) {
    return names.stream().map(Sql::fold).toList();
  }

  private void hideFromStars(Block block, List<BoundTable> tables) {
    if (block.hasNaturalJoin() && tables.size() > 1) {
      throw new QueryException(
          "NATURAL JOIN would also compare the metadata columns that this query names. Write JOIN … USING (…).",
          query.asTyped(tables.getLast().reference().name()));
    }
    for (Block.Star star : block.stars()) {
      String columns = hiddenColumnsUnder(star, tables);
      if (!columns.isEmpty()) {
        star.place()
            .ifPresentOrElse(
                place -> exclude(place, columns),
                () -> addSelect(tables.getFirst().reference(), columns));
      }
    }
  }

  private static String hiddenColumnsUnder(Block.Star star, List<BoundTable> tables) {
    var columns = new StringJoiner(", ");
    for (BoundTable table : tables) {
      String alias = table.reference().alias();
      if (star.qualifier().isEmpty() || Sql.fold(star.qualifier()).equals(Sql.fold(alias))) {
        table.hidden().forEach(column -> columns.add(Sql.identifier(alias) + "." + column.name()));
      }
    }
    return columns.toString();
  }

  private void exclude(Span star, String columns) {
    int at = tokens.indexAt(star.start());
    while (tokens.get(at).end() < star.end() && !tokens.get(at).is("*")) {
      at++;
    }
    if (!tokens.get(at).is("*") || tokens.spell(at - 2, "count", "(")) {
      return;
    }
    if (!tokens.get(at + 1).is("exclude", "except") || tokens.get(at + 1).end() > star.end()) {
      edits.add(Edit.insert(tokens.get(at).end(), " EXCLUDE (" + columns + ")"));
    } else if (tokens.get(at + 2).is("(")) {
      edits.add(Edit.insert(tokens.get(at + 2).end(), columns + ", "));
    } else {
      int last = at + 2;
      while (tokens.get(last + 1).is(".")) {
        last += 2;
      }
      edits.add(Edit.insert(tokens.get(at + 1).end(), " (" + columns + ", "));
      edits.add(Edit.insert(tokens.get(last).end(), ")"));
    }
  }

  /** For a query that starts with FROM and has no SELECT. */
  private void addSelect(TableReference table, String columns) {
    int depth = 0;
    for (int at = tokens.indexAt(table.name().start()) - 1; at >= 0; at--) {
      Token token = tokens.get(at);
      depth = Math.max(0, depth + (token.is(")") ? 1 : token.is("(") ? -1 : 0));
      if (depth == 0 && token.is("pivot", "unpivot")) {
        return;
      } else if (depth == 0 && token.is("from") && !tokens.get(at - 1).is("distinct")) {
        edits.add(Edit.insert(token.start(), "SELECT * EXCLUDE (" + columns + ") "));
        return;
      }
    }
  }
}
