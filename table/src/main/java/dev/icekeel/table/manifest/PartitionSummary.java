package dev.icekeel.table.manifest;

import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.Optional;
import org.apache.iceberg.types.Type;

/**
 * The range of one partition field over a manifest's entries. The bounds decode under {@link
 * PartitionField#resultType()}.
 */
public record PartitionSummary(
    Optional<Boolean> containsNull,
    Optional<Boolean> containsNaN,
    Optional<Bytes> lower,
    Optional<Bytes> upper) {

  /** Whether it says that no entry has this value of its field. */
  public boolean excludes(Partition.Item item) {
    Optional<Type> type = item.field().resultType();
    if (type.isEmpty() || item.field().transform().kind() == Transform.Kind.VOID) {
      return false;
    }
    if (item.value().isEmpty()) {
      return !containsNull.orElse(true);
    }
    Value value = item.value().get();
    return SqlOrder.isNaN(value)
        ? !containsNaN.orElse(true)
        : Range.decode(type.get(), lower, upper).excludes(value);
  }
}
