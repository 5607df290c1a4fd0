package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.stream.LongStream;

final class StaleIdCounter extends Check implements CheckStage.OnMetadata, CheckStage.OnInventory {
  StaleIdCounter() {
    super(Rule.STALE_ID_COUNTER);
  }

  @Override
  public void metadata(CheckContext table) {
    TableMetadata metadata = table.metadata();
    metadata
        .lastColumnId()
        .ifPresent(
            last ->
                compare(
                    table,
                    "last-column-id",
                    last,
                    metadata.schemas().all().stream()
                        .flatMap(schema -> Column.allOf(schema).stream())
                        .mapToLong(Column::id),
                    "column"));
    metadata
        .lastPartitionId()
        .ifPresent(
            last ->
                compare(
                    table,
                    "last-partition-id",
                    last,
                    metadata.specs().stream()
                        .flatMap(spec -> spec.fields().stream())
                        .mapToLong(PartitionField::id),
                    "partition field"));
  }

  @Override
  public void inventory(CheckContext table, HistoryIndex inventory) {
    table
        .metadata()
        .nextRowId()
        .ifPresent(
            next ->
                compare(
                    table,
                    "next-row-id",
                    next,
                    LongStream.concat(
                        table.lineage().all().stream()
                            .flatMapToLong(
                                snapshot ->
                                    snapshot.firstRowId().stream()
                                        .map(first -> first + snapshot.addedRows().orElse(0))),
                        inventory.files().stream()
                            .filter(KnownFile::isData)
                            .flatMapToLong(
                                file ->
                                    file.firstRowId().stream()
                                        .map(first -> first + file.recordCount()))),
                    "row"));
  }

  private void compare(
      CheckContext table, String counter, long recorded, LongStream needs, String thing) {
    long needed = needs.max().orElse(recorded);
    if (needed > recorded) {
      table
          .fault(this)
          .says(
              "{} is {} and must be at least {}: the next {} would take an id that is in use.",
              counter,
              recorded,
              needed,
              thing)
          .repair(repairs -> repairs.editMetadata("set " + counter + " to " + needed))
          .error();
    }
  }
}
