package dev.icekeel.sample;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Parses a schema written as {@code id long not null, "a b" list<string>, s struct<x int>}. */
final class SchemaText {
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"]|\"\")*\"|[<>,]|[^\\s<>,(\\[]+(?:\\([^)]*\\)|\\[\\d+])?");

  private final Deque<String> tokens = new ArrayDeque<>();
  private int lastId;

  private SchemaText(String text) {
    TOKEN.matcher(text).results().forEach(match -> tokens.add(match.group()));
  }

  static Schema parse(String text) {
    SchemaText parser = new SchemaText(text);
    List<Types.NestedField> fields = parser.fields();
    if (!parser.tokens.isEmpty()) {
      throw new IllegalArgumentException("Unexpected '" + parser.tokens.peek() + "' in " + text);
    }
    return new Schema(fields);
  }

  private List<Types.NestedField> fields() {
    List<Types.NestedField> fields = new ArrayList<>();
    do {
      String name = tokens.remove();
      if (name.startsWith("\"")) {
        name = name.substring(1, name.length() - 1).replace("\"\"", "\"");
      }
      Type type = type();
      boolean required = skip("not") && skip("null");
      fields.add(
          required
              ? Types.NestedField.required(++lastId, name, type)
              : Types.NestedField.optional(++lastId, name, type));
    } while (skip(","));
    return fields;
  }

  private Type type() {
    String name = tokens.remove();
    if (!skip("<")) {
      return Types.fromTypeName(name);
    }
    Type type =
        switch (name) {
          case "struct" -> Types.StructType.of(fields());
          case "list" -> Types.ListType.ofOptional(++lastId, type());
          case "map" -> {
            Type key = type();
            skip(",");
            int keyId = ++lastId;
            yield Types.MapType.ofOptional(keyId, ++lastId, key, type());
          }
          default -> throw new IllegalArgumentException("Not a nested type: " + name);
        };
    skip(">");
    return type;
  }

  private boolean skip(String token) {
    boolean next = token.equalsIgnoreCase(tokens.peek());
    if (next) {
      tokens.remove();
    }
    return next;
  }
}
