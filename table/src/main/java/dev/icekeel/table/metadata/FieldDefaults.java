package dev.icekeel.table.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Quotation;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Keeps a default that Iceberg's parser rejects from costing its whole schema. */
public final class FieldDefaults {
  private static final String INITIAL = "initial-default";
  private static final String WRITE = "write-default";

  private FieldDefaults() {}

  /** Returns a copy that has only defaults which parse, and puts other initial ones in the map. */
  static JsonFields strip(JsonFields schema, Map<Integer, JsonNode> setAside) {
    var copy = new JsonFields(schema.node().deepCopy(), schema.path(), schema.invalidFields());
    stripBelow(copy.node(), copy, setAside);
    return copy;
  }

  /** A primitive value in the JSON form of defaults; empty if it is not exactly of the type. */
  public static Optional<Value> primitive(Type type, JsonNode json) {
    if (json.isTextual() && json.asText().matches("NaN|-?Infinity") && isFloating(type)) {
      return Optional.of(new Value.Float64(Double.parseDouble(json.asText())));
    }
    return standard(type, json)
        .flatMap(
            form ->
                Bound.decode(
                        type,
                        Bytes.of(
                            Conversions.toByteBuffer(type, SingleValueParser.fromJson(type, form))))
                    .decoded());
  }

  private static void stripBelow(
      JsonNode type, JsonFields schema, Map<Integer, JsonNode> setAside) {
    for (JsonNode item : type.path("fields")) {
      if (item instanceof ObjectNode field) {
        strip(field, WRITE, schema);
        strip(field, INITIAL, schema)
            .ifPresent(value -> setAside.put(field.path("id").asInt(), value));
        stripBelow(field.path("type"), schema, setAside);
      }
    }
    for (String part : List.of("element", "key", "value")) {
      if (type.has(part)) {
        stripBelow(type.get(part), schema, setAside);
      }
    }
  }

  /** Gives the default, if it had to be taken out. */
  private static Optional<JsonNode> strip(ObjectNode field, String key, JsonFields schema) {
    Optional<JsonNode> given =
        Optional.ofNullable(field.remove(key)).filter(value -> !value.isNull());
    if (given.isEmpty() || field.path("type").isObject()) {
      return given;
    }
    Optional<JsonNode> usable =
        typeNamed(field.path("type").asText()).flatMap(type -> standard(type, given.get()));
    if (usable.isPresent()) {
      field.set(key, usable.get());
      return Optional.empty();
    }
    schema
        .invalidFields()
        .add(
            new InvalidField(
                schema.path(),
                "gives "
                    + field.path("name").asText()
                    + " the "
                    + key
                    + " "
                    + Quotation.of(given.get().toString())
                    + ", which is not how a "
                    + field.path("type").asText()
                    + " is written"));
    return given;
  }

  private static Optional<Type> typeNamed(String name) {
    try {
      return Optional.of(Types.fromPrimitiveString(name));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private static Optional<JsonNode> standard(Type type, JsonNode json) {
    try {
      JsonNode form = respelled(type, json);
      return Optional.ofNullable(SingleValueParser.fromJson(type, form)).map(_ -> form);
    } catch (IllegalArgumentException
        | UnsupportedOperationException
        | ArithmeticException
        | DateTimeException _) {
      return Optional.empty();
    }
  }

  /** Go writes 1.0 as 1, and a date's default outlives its promotion to a timestamp. */
  private static JsonNode respelled(Type type, JsonNode json) {
    if (isFloating(type) && json.isIntegralNumber()) {
      return DoubleNode.valueOf(json.asDouble());
    } else if (type instanceof Types.DecimalType decimal
        && json.isTextual()
        && json.asText().matches("-?[\\d.]{1,80}")) {
      return TextNode.valueOf(new BigDecimal(json.asText()).setScale(decimal.scale()).toString());
    } else if (type.toString().startsWith("timestamptz") && json.isTextual()) {
      String text = json.asText().replace(' ', 'T').replaceFirst("(T.*[+-]\\d\\d)$", "$1:00");
      return TextNode.valueOf(
          OffsetDateTime.parse(text)
                  .withOffsetSameInstant(ZoneOffset.UTC)
                  .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
              + "+00:00");
    } else if (type.toString().startsWith("timestamp") && json.isTextual()) {
      String text = json.asText().replace(' ', 'T');
      return TextNode.valueOf(text.contains("T") ? text : text + "T00:00:00");
    }
    return json;
  }

  private static boolean isFloating(Type type) {
    return type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE;
  }
}
