package dev.icekeel.query.parse;

import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Sql;
import java.util.List;

/**
 * A place in a query that names a table. Spans are of the {@link NormalizedStatement}'s query.
 *
 * @param path the name's parts, without quotes
 * @param whole the name with its alias
 * @param alias what the query's columns call the table
 * @param block the SELECT in whose FROM clause it stands
 */
public record TableReference(List<String> path, Span name, Span whole, String alias, Block block) {
  /** Whether the query names this column, alone or after this table's alias. */
  public boolean mentions(String column) {
    return block.columns().stream()
        .map(each -> each.path().stream().map(Sql::fold).toList())
        .anyMatch(
            parts -> {
              int at = parts.indexOf(Sql.fold(column));
              return at == 0 || (at > 0 && parts.get(at - 1).equals(Sql.fold(alias)));
            });
  }
}
