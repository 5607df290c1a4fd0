package dev.icekeel.table.file.view;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.Schema;

/**
 * A view's metadata file.
 *
 * @param faults each completes "the file …"; with any, engines that follow the specification refuse
 *     the view
 */
public record ViewMetadata(
    Optional<String> uuid,
    OptionalLong formatVersion,
    Optional<String> location,
    OptionalLong currentVersionId,
    List<Version> versions,
    List<LogEntry> log,
    Map<String, String> properties,
    List<String> faults) {

  /**
   * One definition of the view.
   *
   * @param schema absent where it is missing or does not parse
   * @param defaultNamespace where the SQL's unqualified names are looked up
   */
  public record Version(
      long id,
      Optional<Instant> created,
      Optional<Schema> schema,
      Optional<String> defaultCatalog,
      List<String> defaultNamespace,
      List<Sql> definitions,
      Map<String, String> summary) {}

  public record Sql(String dialect, String text) {}

  /** When a version became the current one. */
  public record LogEntry(Optional<Instant> time, long versionId) {}

  /** Whether a JSON document is meant as a view's metadata, valid or not. */
  public static boolean isView(JsonNode json) {
    return json.has("view-uuid") || json.has("current-version-id") || json.has("version-log");
  }

  public static ViewMetadata parse(JsonNode json) {
    return new ViewParser(json).parse();
  }

  public Optional<Version> current() {
    return versions.stream()
        .filter(version -> currentVersionId.equals(OptionalLong.of(version.id())))
        .findFirst();
  }
}
