package dev.icekeel.sample;

import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.FileScanTask;
import org.jspecify.annotations.Nullable;

/** A row that no delete hides, with where it is stored and, from version 3, its lineage. */
record LiveRow(
    Row row, FileScanTask task, long position, @Nullable Long rowId, @Nullable Long lastUpdated) {
  /** The row followed by its lineage, as a rewrite stores it. */
  Row carriedOver() {
    return withLineage(row, lastUpdated);
  }

  /** The changed row under the same row id; it inherits the sequence number of its new file. */
  Row updatedTo(Row changed) {
    return withLineage(changed, null);
  }

  private Row withLineage(Row values, @Nullable Long sequenceNumber) {
    if (rowId == null) {
      return values;
    }
    List<@Nullable Object> all = new ArrayList<>(values.values());
    all.add(rowId);
    all.add(sequenceNumber);
    return Row.of(all);
  }
}
