package dev.icekeel.table.metadata;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.Schema;

/** The partition fields of all of a table's specs, as the columns of one struct. */
public final class PartitionColumns {
  private PartitionColumns() {}

  /**
   * In order of field id, under their newest names. As in Spark, a field is left out once its
   * source column is dropped.
   */
  public static List<PartitionField> of(TableMetadata metadata, Schema schema) {
    Map<Integer, PartitionField> byId = new TreeMap<>();
    metadata.specs().stream()
        .sorted(Comparator.comparingInt(PartitionSpec::id))
        .flatMap(spec -> spec.fields().stream())
        .filter(
            field ->
                field.resultType().isPresent()
                    && field.sourceIds().stream().allMatch(id -> schema.findField(id) != null))
        .forEach(field -> byId.merge(field.id(), field, PartitionColumns::newer));
    return List.copyOf(byId.values());
  }

  /** Format version 1 drops a field by making it void, which loses its type. */
  private static PartitionField newer(PartitionField older, PartitionField newer) {
    return newer.transform().kind() == Transform.Kind.VOID
        ? new PartitionField(
            older.id(), newer.name(), older.sourceIds(), older.transform(), older.sourceType())
        : newer;
  }
}
