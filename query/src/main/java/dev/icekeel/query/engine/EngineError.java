package dev.icekeel.query.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.query.sql.Rewrite;
import dev.icekeel.query.sql.Span;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.work.MemoryBudget;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An error as DuckDB reports it.
 *
 * @param kind in lower case, as in "binder" or "invalid input"
 * @param details DuckDB's further fields, such as the place and the name that was not found
 */
public record EngineError(
    String kind, String message, JsonNode details, @Nullable Throwable cause) {
  private static final Pattern PLACE = Pattern.compile("\\[(\\d+),(\\d+)]");

  private static final Set<String> MISTAKES =
      Set.of(
          "parser",
          "binder",
          "catalog",
          "conversion",
          "out of range",
          "out of memory",
          "divide by zero");

  public static EngineError of(SQLException failure) {
    String text = String.valueOf(failure.getMessage());
    JsonNode json = EngineJson.parse(text.substring(Math.max(0, text.indexOf("{\""))));
    return new EngineError(
        Sql.fold(json.path("exception_type").asText()),
        json.path("exception_message").asText(text),
        json,
        failure);
  }

  /** The error in what json_serialize_sql or json_serialize_plan returned, if there is one. */
  public static Optional<EngineError> in(JsonNode reply) {
    if (!reply.path("error").asBoolean()) {
      return Optional.empty();
    }
    return Optional.of(
        new EngineError(
            Sql.fold(reply.path("error_type").asText()),
            reply.path("error_message").asText(),
            reply,
            null));
  }

  /** Where in the SQL that was run it happened. */
  private Optional<Span> place(String sql) {
    Matcher place = PLACE.matcher(details.path("location").asText());
    if (place.matches()) {
      return Optional.of(
          Span.ofBytes(sql, Long.parseLong(place.group(1)), Long.parseLong(place.group(2))));
    }
    long position = details.path("position").asLong(-1);
    return position < 0 ? Optional.empty() : Optional.of(Span.ofBytes(sql, position, 1));
  }

  /** False where the SQL or the values that it met are surely the cause. */
  public boolean mayBeDamagedFile() {
    return !MISTAKES.contains(kind) && !isOutOfRoomToSpill();
  }

  /** Whether a value did not fit a type, in the user's SQL or on its way in from a file. */
  public boolean isConversion() {
    return kind.equals("conversion") || kind.equals("out of range");
  }

  /** For SQL in which the user had no hand. */
  public QueryException refusal() {
    return new QueryException(sentence(), null, cause);
  }

  /** For SQL that was made from what the user typed. */
  public QueryException refusal(Rewrite sql) {
    return new QueryException(
        sentence(),
        place(sql.text()).map(sql::asTyped).filter(span -> span.end() > span.start()).orElse(null),
        cause);
  }

  /** DuckDB calls its limit a lack of memory. Another program may also fill the disk first. */
  private boolean isOutOfRoomToSpill() {
    return (kind.equals("out of memory") && message.contains("max_temp_directory_size"))
        || (kind.equals("io")
            && message.startsWith("Could not write")
            && message.contains("duckdb_temp_"));
  }

  private String sentence() {
    if (isOutOfRoomToSpill()) {
      return "The query was stopped before it filled the disk. What does not fit in memory is spilled to "
          + System.getProperty("java.io.tmpdir")
          + ", where queries may use half of the free space, and that was not enough. Select fewer rows or columns, free some space, or name a folder on a larger disk with JAVA_OPTS=-Djava.io.tmpdir=FOLDER.";
    }
    if (kind.equals("out of memory")) {
      return outOfMemory(message);
    }
    String plain =
        TemporaryTables.withoutSchemas(message)
            .replaceAll(" when casting from source column \\S+", "")
            .strip();
    return plain.isEmpty()
        ? kind
        : plain.substring(0, 1).toUpperCase(Locale.ROOT) + plain.substring(1);
  }

  /** Replaces DuckDB's advice, which is to change settings that a query here cannot. */
  private static String outOfMemory(String message) {
    return "The query ran out of memory, in a step that cannot spill to disk:  "
        + message.lines().findFirst().orElse("").replaceFirst("\\.?$", ".")
        + " Select fewer rows or columns, or raise "
        + MemoryBudget.QUERY_VARIABLE
        + ".";
  }
}
