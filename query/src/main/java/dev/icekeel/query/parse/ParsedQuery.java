package dev.icekeel.query.parse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.engine.EngineError;
import dev.icekeel.query.engine.EngineJson;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Script;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.query.sql.Token;
import dev.icekeel.query.sql.Tokens;
import dev.icekeel.table.work.Progress;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A statement that is known to be a query.
 *
 * @param plannable false where its columns depend on the data, so that it binds only to real rows
 */
public record ParsedQuery(
    NormalizedStatement normalized, List<TableReference> tables, boolean plannable) {
  public static ParsedQuery parse(String typed, DuckDbConnection parser) throws SQLException {
    List<Span> statements = Script.statements(typed);
    if (statements.size() != 1) {
      throw statements.isEmpty()
          ? new QueryException("There is no statement to run.")
          : new QueryException("Run one statement at a time.", statements.get(1));
    }
    NormalizedStatement normalized = NormalizedStatement.of(typed, statements.getFirst());
    Rewrite query = normalized.query();
    var tokens = new Tokens(query.text());
    Rewrite parsed = query.with(List.of());
    JsonNode tree = tree(parsed, parser);
    boolean plannable = !isOtherStatement(tree);
    if (!plannable) {
      parsed = query.with(OpenPivots.close(tokens));
      tree = tree(parsed, parser);
    }
    if (isOtherStatement(tree)) {
      Token first = tokens.get(0);
      throw AllowedSyntax.notAQuery(first, query.asTyped(first.span()));
    }
    Optional<EngineError> error = EngineError.in(tree);
    if (error.isPresent()) {
      throw error.get().refusal(parsed);
    }
    if (tree.path("statements").size() != 1) {
      throw new QueryException(
          tree.isMissingNode()
              ? "The statement is nested too deeply."
              : "There is no query to run.");
    }
    return new ParsedQuery(normalized, new SyntaxWalk(query, parsed).tablesOf(tree), plannable);
  }

  private static boolean isOtherStatement(JsonNode tree) {
    return EngineError.in(tree)
        .filter(error -> error.message().startsWith("Only SELECT"))
        .isPresent();
  }

  private static JsonNode tree(Rewrite query, DuckDbConnection parser) throws SQLException {
    return EngineJson.parse(
        parser.text(
            "SELECT json_serialize_sql("
                + Sql.text(query.text())
                + ", skip_default := true, skip_empty := true, skip_null := true)",
            Progress.NONE));
  }

  /** Gives each clause that chooses a snapshot to the table that it follows. */
  public Map<TableReference, TimeTravelClause> travels() {
    Map<TableReference, TimeTravelClause> travels = new HashMap<>();
    for (TimeTravelClause travel : normalized.travels()) {
      TableReference table =
          tables.reversed().stream().filter(each -> follows(travel, each)).findFirst().orElse(null);
      if (table == null) {
        throw new QueryException(
            "A snapshot can be chosen only right after the name of an Iceberg table, not of a CTE or subquery.",
            travel.clause());
      }
      if (travels.put(table, travel) != null) {
        throw new QueryException("A table can be read at one snapshot only.", travel.clause());
      }
    }
    return travels;
  }

  private boolean follows(TimeTravelClause travel, TableReference table) {
    var tokens = new Tokens(normalized.query().text());
    Token next = tokens.get(tokens.indexAt(table.whole().end()));
    int limit = normalized.query().asTyped(next.span()).start();
    int start = travel.clause().start();
    return start >= normalized.query().asTyped(table.name()).end() && start < limit;
  }
}
