package dev.icekeel.table.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;

/** Takes out of a schema's JSON the defaults that are valid but that Iceberg's parser rejects. */
final class NestedDefaults {
  private static final String INITIAL = "initial-default";
  private static final String WRITE = "write-default";

  private NestedDefaults() {}

  /** Returns a copy, and adds to the set each struct whose initial default was {@code {}}. */
  static JsonNode strip(JsonNode schema, Set<Integer> filledStructIds) {
    JsonNode copy = schema.deepCopy();
    stripBelow(copy, filledStructIds);
    return copy;
  }

  private static void stripBelow(JsonNode type, Set<Integer> filledStructIds) {
    for (JsonNode item : type.path("fields")) {
      if (item instanceof ObjectNode field) {
        boolean filled =
            field.path("type").has("fields")
                && field.path(INITIAL).isObject()
                && field.path(INITIAL).isEmpty();
        if (filled) {
          filledStructIds.add(field.path("id").asInt());
        }
        if (filled || field.path(INITIAL).isNull()) {
          field.remove(INITIAL);
        }
        if (field.path("type").isObject() || field.path(WRITE).isNull()) {
          field.remove(WRITE);
        }
        stripBelow(field.path("type"), filledStructIds);
      }
    }
    for (String part : List.of("element", "key", "value")) {
      if (type.has(part)) {
        stripBelow(type.get(part), filledStructIds);
      }
    }
  }
}
