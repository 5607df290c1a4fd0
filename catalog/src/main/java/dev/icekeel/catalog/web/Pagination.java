package dev.icekeel.catalog.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.catalog.store.ConnectionFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Follows a listing's page tokens to its end. */
public final class Pagination {
  private Pagination() {}

  /** The first page is asked for with an empty token. */
  public static List<JsonNode> collect(
      Function<String, JsonNode> page, String itemsField, String tokenField) {
    List<JsonNode> items = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    String token = "";
    do {
      if (!seen.add(token)) {
        throw new ConnectionFailure(
            ConnectionFailure.Stage.LIST,
            "The catalog gives the same page again and again, so its list cannot be completed. Name the table instead.");
      }
      JsonNode json = page.apply(token);
      json.path(itemsField).forEach(items::add);
      token = json.hasNonNull(tokenField) ? json.path(tokenField).asText() : "";
    } while (!token.isEmpty());
    return items;
  }
}
