package dev.icekeel.query.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.table.scan.Filter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * One scan in a plan.
 *
 * @param above the operators that its rows pass through, nearest first
 */
record PlannedScan(JsonNode get, List<JsonNode> above) {
  Set<Integer> neededIds(Types.StructType columns) {
    Set<Integer> ids = new HashSet<>();
    get.path("column_indexes").forEach(index -> addNeeded(index, columns, ids));
    return ids;
  }

  private static void addNeeded(JsonNode index, Types.StructType struct, Set<Integer> ids) {
    Types.NestedField field = fieldAt(index, struct).orElse(null);
    if (field == null) {
      return;
    }
    JsonNode children = index.path("child_indexes");
    if (field.type() instanceof Types.StructType inner
        && !children.isEmpty()
        && children.valueStream().allMatch(child -> fieldAt(child, inner).isPresent())) {
      ids.add(field.fieldId());
      children.forEach(child -> addNeeded(child, inner, ids));
    } else {
      ids.addAll(TypeUtil.indexById(Types.StructType.of(field)).keySet());
    }
  }

  /** Empty for DuckDB's row id, which it reads when it needs no column. */
  private static Optional<Types.NestedField> fieldAt(JsonNode index, Types.StructType struct) {
    JsonNode position = index.path("index");
    boolean byPosition =
        position.isMissingNode()
            || (position.canConvertToInt() && position.asInt() < struct.fields().size());
    return byPosition && !index.has("field")
        ? Optional.of(struct.fields().get(position.asInt()))
        : Optional.empty();
  }

  /** The conditions inside the scan, and those right above it. */
  Filter filter(Types.StructType columns, Types.StructType filterable) {
    List<Filter> parts = new ArrayList<>();
    if (get.path("table_filters_by_projection").asBoolean()) {
      for (JsonNode pushed : get.path("table_filters").path("filters")) {
        parts.add(
            Conditions.pushed(
                pushed.path("value"), column(pushed.path("key").asInt(), columns, filterable)));
      }
    }
    if (!above.isEmpty() && is(above.getFirst(), "LOGICAL_FILTER")) {
      JsonNode outputs = get.path("projection_ids");
      IntUnaryOperator position =
          output -> outputs.isEmpty() ? output : outputs.path(output).asInt(-1);
      var conditions =
          new Conditions(output -> column(position.applyAsInt(output), columns, filterable));
      for (JsonNode expression : above.getFirst().path("expressions")) {
        parts.add(conditions.of(expression, false));
      }
    }
    return parts.size() == 1 ? parts.getFirst() : new Filter.All(parts);
  }

  private Optional<FieldPath> column(
      int position, Types.StructType columns, Types.StructType filterable) {
    JsonNode index = get.path("column_indexes").path(position);
    Optional<FieldPath> path =
        Optional.of(index)
            .filter(JsonNode::isObject)
            .flatMap(each -> fieldAt(each, columns))
            .filter(field -> filterable.field(field.fieldId()) != null)
            .map(field -> new FieldPath(field, field.name()));
    while (index.path("index_type").asText().equals("PUSHDOWN_EXTRACT")) {
      JsonNode child = index.path("child_indexes").path(0);
      path = path.flatMap(parent -> parent.child(child.path("index").asInt()));
      index = child;
    }
    return path;
  }

  /** Present where nothing but projections lies between the scan and a LIMIT. */
  OptionalLong limit() {
    Optional<JsonNode> next =
        above.stream().dropWhile(operator -> is(operator, "LOGICAL_PROJECTION")).findFirst();
    if (next.filter(operator -> is(operator, "LOGICAL_LIMIT")).isEmpty()
        || !get.path("table_filters").path("filters").isEmpty()) {
      return OptionalLong.empty();
    }
    JsonNode limit = next.get().path("limit_val");
    JsonNode offset = next.get().path("offset_val");
    long rows = limit.path("constant_integer").asLong();
    long skipped = offset.path("constant_integer").asLong();
    // LIMIT ALL arrives as the largest number, to which no offset can be added.
    return is(limit, "CONSTANT_VALUE")
            && (is(offset, "CONSTANT_VALUE") || is(offset, "UNSET"))
            && rows < Long.MAX_VALUE - skipped
        ? OptionalLong.of(rows + skipped)
        : OptionalLong.empty();
  }

  private static boolean is(JsonNode node, String type) {
    return node.path("type").asText().equals(type);
  }
}
