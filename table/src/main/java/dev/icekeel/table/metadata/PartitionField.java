package dev.icekeel.table.metadata;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.types.Type;

/**
 * One value of a partition tuple: a transform of a source column.
 *
 * @param sourceType empty if no schema has the source column, or there are several sources
 */
public record PartitionField(
    int id, String name, List<Integer> sourceIds, Transform transform, Optional<Type> sourceType) {
  /** The type of the partition values; empty for an unknown transform or source. */
  public Optional<Type> resultType() {
    return transform.resultType(sourceType);
  }

  public boolean hasSource(int fieldId) {
    return sourceIds.size() == 1 && sourceIds.getFirst() == fieldId;
  }
}
