package dev.icekeel.query.file;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * What to read from files.
 *
 * @param neededIds fields outside this set, at any depth, may be left null
 * @param otherDefaults by field id, the initial defaults that the fields do not hold themselves
 */
public record ReadRequest(
    List<Types.NestedField> fields, Set<Integer> neededIds, Map<Integer, JsonNode> otherDefaults) {
  public ReadRequest(List<Types.NestedField> fields, Set<Integer> neededIds) {
    this(fields, neededIds, Map.of());
  }

  public static ReadRequest all(List<Types.NestedField> fields) {
    return new ReadRequest(
        fields,
        leavesAndBranches(fields).map(Types.NestedField::fieldId).collect(Collectors.toSet()));
  }

  private static Stream<Types.NestedField> leavesAndBranches(List<Types.NestedField> fields) {
    return fields.stream()
        .flatMap(field -> TypeUtil.indexById(Types.StructType.of(field)).values().stream());
  }
}
