package dev.icekeel.query.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.query.sql.QueryException;
import dev.icekeel.table.metadata.Column;
import java.util.HashMap;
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

  /** Refuses a request for a column whose type is not known. */
  void requireRecognizedTypes() {
    for (Column column : Column.allOf(Types.StructType.of(fields))) {
      if (!column.isRecognized() && neededIds.contains(column.id())) {
        throw new QueryException(unrecognized(column));
      }
    }
  }

  /** By the id of each struct, those of its needed fields that are required. */
  Map<Integer, List<Types.NestedField>> requiredFieldsByStruct() {
    Map<Integer, List<Types.NestedField>> required = new HashMap<>();
    for (Column column : Column.allOf(Types.StructType.of(fields))) {
      if (column.type() instanceof Types.StructType struct) {
        required.putIfAbsent(
            column.id(),
            struct.fields().stream()
                .filter(field -> field.isRequired() && neededIds.contains(field.fieldId()))
                .toList());
      }
    }
    return required;
  }

  /** Says why a column of an unrecognized type cannot be read. */
  public static String unrecognized(Column column) {
    return "The column "
        + column.name()
        + " has the type "
        + column.type()
        + ", which Icekeel does not know and cannot read. Name the columns that you need, or leave it out with SELECT * EXCLUDE.";
  }

  private static Stream<Types.NestedField> leavesAndBranches(List<Types.NestedField> fields) {
    return fields.stream()
        .flatMap(field -> TypeUtil.indexById(Types.StructType.of(field)).values().stream());
  }
}
