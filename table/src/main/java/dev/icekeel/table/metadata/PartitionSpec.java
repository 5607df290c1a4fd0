package dev.icekeel.table.metadata;

import java.util.List;

/** How a table's rows are divided. Unlike Iceberg's, it does not need its columns to exist. */
public record PartitionSpec(int id, List<PartitionField> fields) {
  /** An equality delete written under such a spec applies to every partition. */
  public boolean isUnpartitioned() {
    return fields.stream().allMatch(field -> field.transform().kind() == Transform.Kind.VOID);
  }
}
