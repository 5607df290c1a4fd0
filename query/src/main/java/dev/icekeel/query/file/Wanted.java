package dev.icekeel.query.file;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * What to read from files.
 *
 * @param neededIds fields outside this set, at any depth, may be left null
 * @param filledStructIds the structs whose default is {@code {}}, which takes its fields' defaults
 */
public record Wanted(
    List<Types.NestedField> fields, Set<Integer> neededIds, Set<Integer> filledStructIds) {
  public static Wanted all(List<Types.NestedField> fields) {
    return new Wanted(
        fields,
        leavesAndBranches(fields).map(Types.NestedField::fieldId).collect(Collectors.toSet()),
        Set.of());
  }

  private static Stream<Types.NestedField> leavesAndBranches(List<Types.NestedField> fields) {
    return fields.stream()
        .flatMap(field -> TypeUtil.indexById(Types.StructType.of(field)).values().stream());
  }
}
