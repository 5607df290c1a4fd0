package dev.icekeel.table.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Keeps a type that Iceberg's parser rejects from costing its whole schema. */
final class FieldTypes {
  private final JsonFields schema;
  private final Map<Integer, Type> unrecognized = new HashMap<>();

  private FieldTypes(JsonFields schema) {
    this.schema = schema;
  }

  /** Parses a schema's JSON, in which it first replaces such types with one that parses. */
  static Schema parse(JsonFields json, Function<JsonFields, Schema> parser) {
    var types = new FieldTypes(json);
    types.replaceInside(json.node(), "");
    Schema parsed = parser.apply(json);
    return types.unrecognized.isEmpty()
        ? parsed
        : new Schema(
            parsed.schemaId(), types.restored(parsed.columns()), parsed.identifierFieldIds());
  }

  private void replaceInside(JsonNode type, String prefix) {
    for (JsonNode field : type.path("fields")) {
      replace(field, "type", "id", prefix + field.path("name").asText());
    }
    for (String part : List.of("element", "key", "value")) {
      replace(type, part, part + "-id", prefix + part);
    }
  }

  private void replace(JsonNode holder, String typeKey, String idKey, String name) {
    if (!(holder instanceof ObjectNode object) || !holder.hasNonNull(typeKey)) {
      return;
    }
    JsonNode type = holder.get(typeKey);
    if (Set.of("struct", "list", "map").contains(type.path("type").asText())) {
      replaceInside(type, name + ".");
      return;
    }
    String text = type.isTextual() ? type.asText() : type.toString();
    if (parses(text)) {
      return;
    }
    // PyIceberg quotes the parameters of geometry and geography.
    String unquoted = text.replace("'", "");
    if (parses(unquoted)) {
      object.put(typeKey, unquoted);
    } else {
      object.put(typeKey, "binary");
      unrecognized.put(holder.path(idKey).asInt(), new UnrecognizedType(text));
    }
    schema
        .invalidFields()
        .add(
            new InvalidField(
                schema.path(),
                "gives "
                    + name
                    + " the type "
                    + text
                    + ", which the specification does not define"));
  }

  private static boolean parses(String type) {
    try {
      Types.fromTypeName(type);
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private List<Types.NestedField> restored(List<Types.NestedField> fields) {
    return fields.stream()
        .map(field -> Types.NestedField.from(field).ofType(restored(field)).build())
        .toList();
  }

  private Type restored(Types.NestedField field) {
    return switch (field.type()) {
      case Types.StructType struct -> Types.StructType.of(restored(struct.fields()));
      case Types.ListType list -> {
        Type element = restored(list.fields().getFirst());
        yield list.isElementOptional()
            ? Types.ListType.ofOptional(list.elementId(), element)
            : Types.ListType.ofRequired(list.elementId(), element);
      }
      case Types.MapType map -> {
        Type key = restored(map.fields().getFirst());
        Type value = restored(map.fields().getLast());
        yield map.isValueOptional()
            ? Types.MapType.ofOptional(map.keyId(), map.valueId(), key, value)
            : Types.MapType.ofRequired(map.keyId(), map.valueId(), key, value);
      }
      default -> unrecognized.getOrDefault(field.fieldId(), field.type());
    };
  }
}
