package dev.icekeel.query.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.icekeel.query.engine.DuckDbConnection;
import dev.icekeel.query.engine.EngineError;
import dev.icekeel.query.engine.EngineJson;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;

/** DuckDB's optimized plan of a query. Whatever is not understood in it counts as needed. */
public final class Plan {
  /** The scans of each stand-in, by the schema that it lives in. */
  private final Map<String, List<PlannedScan>> scans = new HashMap<>();

  private final boolean known;

  private Plan(JsonNode plans) {
    known = plans.size() == 1;
    collect(plans, List.of());
  }

  public static Plan unknown() {
    return new Plan(MissingNode.getInstance());
  }

  /** Binds the query, and so finds the user's mistakes before any file is read. */
  public static Plan of(
      Rewrite query, DuckDbConnection planner, Function<EngineError, Refusal> explain) {
    try {
      JsonNode reply =
          EngineJson.parse(
              planner.text(
                  "SELECT json_serialize_plan("
                      + Sql.text(query.text())
                      + ", optimize := true, skip_default := true)",
                  Progress.NONE));
      if (EngineError.in(reply).isPresent() || reply.isMissingNode()) {
        // It may be that only the plan cannot be written out.
        planner.headings(query.text());
      }
      return new Plan(reply.path("plans"));
    } catch (SQLException e) {
      throw explain.apply(EngineError.of(e));
    }
  }

  private void collect(JsonNode operators, List<JsonNode> above) {
    for (JsonNode operator : operators) {
      if (operator.path("type").asText().equals("LOGICAL_GET")) {
        scans
            .computeIfAbsent(
                operator.path("function_data").path("schema").asText(), _ -> new ArrayList<>())
            .add(new PlannedScan(operator, above));
      }
      collect(
          operator.path("children"), Stream.concat(Stream.of(operator), above.stream()).toList());
    }
  }

  /**
   * What the query needs of the stand-in in a schema; empty if it reads no row of it.
   *
   * @param filterable the columns of which the metadata can speak
   */
  public Optional<ScanRequest> requestFor(
      String schema, Types.StructType columns, Types.StructType filterable) {
    if (!known) {
      return Optional.of(ScanRequest.everything(columns));
    }
    List<PlannedScan> found = scans.getOrDefault(schema, List.of());
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Set<Integer> needed = new HashSet<>();
    found.forEach(scan -> needed.addAll(scan.neededIds(columns)));
    List<Filter> filters = found.stream().map(scan -> scan.filter(columns, filterable)).toList();
    return Optional.of(
        found.size() == 1
            ? new ScanRequest(columns, needed, filters.getFirst(), found.getFirst().limit())
            : new ScanRequest(columns, needed, new Filter.Any(filters), OptionalLong.empty()));
  }
}
