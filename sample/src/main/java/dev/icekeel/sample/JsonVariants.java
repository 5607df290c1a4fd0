package dev.icekeel.sample;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.variants.ShreddedObject;
import org.apache.iceberg.variants.ValueArray;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.VariantValue;
import org.apache.iceberg.variants.Variants;

/** Makes variant values from JSON text. */
final class JsonVariants {
  private JsonVariants() {}

  static Variant parse(String json) {
    JsonNode root = JsonUtil.parse(json, node -> node);
    Set<String> names = new TreeSet<>();
    collectNames(root, names);
    VariantMetadata metadata = Variants.metadata(names);
    return Variant.of(metadata, value(root, metadata));
  }

  private static void collectNames(JsonNode node, Set<String> names) {
    node.fieldNames().forEachRemaining(names::add);
    node.forEach(child -> collectNames(child, names));
  }

  private static VariantValue value(JsonNode node, VariantMetadata metadata) {
    if (node.isObject()) {
      ShreddedObject object = Variants.object(metadata);
      node.properties()
          .forEach(field -> object.put(field.getKey(), value(field.getValue(), metadata)));
      return object;
    }
    if (node.isArray()) {
      ValueArray array = Variants.array();
      node.forEach(element -> array.add(value(element, metadata)));
      return array;
    }
    if (node.isIntegralNumber()) {
      return Variants.of(node.longValue());
    }
    if (node.isNumber()) {
      return Variants.of(node.doubleValue());
    }
    if (node.isBoolean()) {
      return Variants.of(node.booleanValue());
    }
    return node.isNull() ? Variants.ofNull() : Variants.of(node.asText());
  }
}
