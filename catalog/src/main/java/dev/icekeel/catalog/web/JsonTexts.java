package dev.icekeel.catalog.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Lists and maps of text in a server's JSON; what is absent is empty. */
public final class JsonTexts {
  private JsonTexts() {}

  public static List<String> list(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  public static Map<String, String> map(JsonNode object) {
    return object
        .propertyStream()
        .filter(field -> !field.getValue().isNull())
        .collect(Collectors.toMap(Map.Entry::getKey, field -> field.getValue().asText()));
  }
}
