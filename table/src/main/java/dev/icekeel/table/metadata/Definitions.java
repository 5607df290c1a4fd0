package dev.icekeel.table.metadata;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.table.work.Quotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.JsonUtil;

/** Parses schemas, partition specs and sort orders, in a metadata file or a manifest's header. */
public final class Definitions {
  private static final int FIRST_PARTITION_FIELD_ID = 1000;

  private Definitions() {}

  /** The schema that a manifest's header carries; none if it does not parse. */
  public static Schemas schemaOfHeader(String json) {
    return schemas(fragment(json).stream().toList(), OptionalInt.empty());
  }

  /** The spec that a manifest's header carries, as a bare list of fields. */
  public static Optional<PartitionSpec> specOfHeader(int specId, String json, Schemas schemas) {
    return fragment("{\"fields\":" + json + "}")
        .filter(spec -> spec.node().path("fields").isArray())
        .flatMap(spec -> spec(specId, spec.items("fields"), schemas));
  }

  static Schemas schemas(JsonFields table) {
    return table.has("schemas")
        ? schemas(table.items("schemas"), table.integer("current-schema-id"))
        : schemas(
            table.has("schema") ? List.of(table.object("schema")) : List.of(), OptionalInt.empty());
  }

  /** Where no schema is named as current, an only one is. */
  private static Schemas schemas(List<JsonFields> items, OptionalInt currentId) {
    Map<Integer, JsonNode> otherDefaults = new HashMap<>();
    List<Schema> all =
        items.stream()
            .map(json -> FieldDefaults.strip(json, otherDefaults))
            .flatMap(json -> schema(json).stream())
            .toList();
    boolean implied = currentId.isEmpty() && items.size() == 1 && all.size() == 1;
    return new Schemas(
        all, implied ? OptionalInt.of(all.getFirst().schemaId()) : currentId, otherDefaults);
  }

  static List<PartitionSpec> specs(JsonFields table, Schemas schemas) {
    if (!table.has("partition-specs")) {
      return table.has("partition-spec")
          ? spec(0, table.items("partition-spec"), schemas).stream().toList()
          : List.of();
    }
    return table.parseEach(
        "partition-specs",
        json -> {
          json.require("spec-id", "fields");
          OptionalInt id = json.integer("spec-id");
          return id.isPresent() && json.node().path("fields").isArray()
              ? spec(id.getAsInt(), json.items("fields"), schemas)
              : Optional.empty();
        });
  }

  static Optional<SortOrder> sortOrder(JsonFields json) {
    json.require("order-id", "fields");
    List<SortOrder.Field> fields =
        json.parseEach(
            "fields",
            field -> {
              field.require("transform", "direction", "null-order");
              return field
                  .text("transform")
                  .map(
                      transform ->
                          new SortOrder.Field(
                              sourceIds(field),
                              Transform.parse(transform),
                              field.text("direction").orElse(""),
                              field.text("null-order").orElse("")));
            });
    return json.integer("order-id").stream().mapToObj(id -> new SortOrder(id, fields)).findFirst();
  }

  private static Optional<JsonFields> fragment(String json) {
    try {
      return Optional.of(new JsonFields(JsonUtil.mapper().readTree(json), "", new ArrayList<>()));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  private static Optional<Schema> schema(JsonFields json) {
    try {
      Schema schema = FieldTypes.parse(json, Definitions::withoutUnfitIdentifiers);
      Set<Integer> ids = new HashSet<>();
      for (Column column : Column.allOf(schema)) {
        if (!ids.add(column.id())) {
          throw new IllegalArgumentException("two fields have the id " + column.id());
        }
      }
      return Optional.of(schema);
    } catch (RuntimeException e) {
      json.invalidFields().add(new InvalidField(json.path(), "cannot be used: " + Quotation.of(e)));
      return Optional.empty();
    }
  }

  /** Reading does not depend on identifier fields, so unfit ones need not cost the whole schema. */
  private static Schema withoutUnfitIdentifiers(JsonFields json) {
    try {
      return SchemaParser.fromJson(json.node());
    } catch (RuntimeException e) {
      if (!(json.node() instanceof ObjectNode object)) {
        throw e;
      }
      Schema schema = SchemaParser.fromJson(object.<ObjectNode>without("identifier-field-ids"));
      json.noteInvalid("identifier-field-ids", "cannot be used: " + Quotation.of(e));
      return schema;
    }
  }

  private static Optional<PartitionSpec> spec(int id, List<JsonFields> items, Schemas schemas) {
    List<PartitionField> fields = new ArrayList<>();
    for (JsonFields json : items) {
      json.require("name", "transform");
      Optional<String> name = json.text("name");
      Optional<String> transform = json.text("transform");
      if (name.isEmpty() || transform.isEmpty()) {
        return Optional.empty();
      }
      List<Integer> sourceIds = sourceIds(json);
      Optional<Type> sourceType =
          sourceIds.size() == 1
              ? schemas
                  .column(sourceIds.getFirst())
                  .filter(column -> column.isLeaf() && column.isRecognized())
                  .map(Column::type)
              : Optional.empty();
      int fieldId = json.integer("field-id").orElse(FIRST_PARTITION_FIELD_ID + fields.size());
      fields.add(
          new PartitionField(
              fieldId, name.get(), sourceIds, Transform.parse(transform.get()), sourceType));
    }
    return Optional.of(new PartitionSpec(id, List.copyOf(fields)));
  }

  private static List<Integer> sourceIds(JsonFields json) {
    if (json.has("source-ids")) {
      return json.integers("source-ids");
    }
    json.require("source-id");
    return json.integer("source-id").stream().boxed().toList();
  }
}
