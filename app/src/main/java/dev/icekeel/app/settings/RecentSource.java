package dev.icekeel.app.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.catalog.moved.PathMapping;
import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.catalog.web.Urls;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that was opened, with all it takes to open it again but properties and passwords.
 *
 * @param title the table's, catalog's or file's name
 */
public record RecentSource(String title, SourceSpec spec) {
  public RecentSource {
    spec =
        new SourceSpec(
            spec.toString(),
            spec.table(),
            spec.catalog(),
            spec.ref(),
            Map.of(),
            spec.mappings().stream().map(RecentSource::withoutSecrets).toList(),
            spec.recordedPaths(),
            Optional.empty());
    title = Secrets.maskAddresses(title);
  }

  private static PathMapping withoutSecrets(PathMapping mapping) {
    return new PathMapping(Urls.withoutSecrets(mapping.from()), Urls.withoutSecrets(mapping.to()));
  }

  /** Where it is, in words. */
  public String place() {
    return spec.source()
        + Stream.concat(spec.catalog().stream(), spec.ref().stream())
            .map(" · "::concat)
            .collect(Collectors.joining());
  }

  public boolean isSamePlaceAs(RecentSource other) {
    return place().equals(other.place());
  }

  static RecentSource read(JsonNode json) {
    List<PathMapping> mappings =
        json.path("map")
            .valueStream()
            .map(each -> new PathMapping(each.path("from").asText(), each.path("to").asText()))
            .toList();
    return new RecentSource(
        json.path("title").asText(),
        new SourceSpec(
            json.path("source").asText(),
            text(json, "table"),
            text(json, "catalog"),
            text(json, "ref"),
            Map.of(),
            mappings,
            json.path("recordedPaths").asBoolean(),
            Optional.empty()));
  }

  void write(ObjectNode json) {
    json.put("title", title).put("source", spec.source());
    spec.table().ifPresent(table -> json.put("table", table));
    spec.catalog().ifPresent(catalog -> json.put("catalog", catalog));
    spec.ref().ifPresent(ref -> json.put("ref", ref));
    for (PathMapping mapping : spec.mappings()) {
      json.withArrayProperty("map").addObject().put("from", mapping.from()).put("to", mapping.to());
    }
    if (spec.recordedPaths()) {
      json.put("recordedPaths", true);
    }
  }

  private static Optional<String> text(JsonNode json, String field) {
    return Optional.ofNullable(json.path(field).textValue());
  }
}
