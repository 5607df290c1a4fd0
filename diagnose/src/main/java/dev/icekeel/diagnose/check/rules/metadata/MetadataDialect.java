package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.diagnose.check.inspection.FindingBuilder;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.PartitionField;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

final class MetadataDialect extends Check
    implements CheckStage.OnMetadata, CheckStage.OnEntry, CheckStage.OnInventory {
  private final PaddedDecimals padded = new PaddedDecimals();

  MetadataDialect() {
    super(Rule.METADATA_DIALECT);
  }

  @Override
  public void metadata(CheckContext table) {
    Set<Integer> partitionIds =
        table.metadata().specs().stream()
            .flatMap(spec -> spec.fields().stream())
            .map(PartitionField::id)
            .collect(Collectors.toSet());
    List<Column> columns = Column.allOf(table.state().schema());
    columns.stream()
        .filter(column -> column.id() == 0)
        .findFirst()
        .ifPresent(
            column ->
                warn(
                    table
                        .fault(this)
                        .at(new NodeAddress.Layouts())
                        .says(
                            "The column {} has the field id 0, which Snowflake is reported to refuse.",
                            column.name())));
    columns.stream()
        .filter(column -> partitionIds.contains(column.id()))
        .findFirst()
        .ifPresent(
            column ->
                warn(
                    table
                        .fault(this)
                        .at(new NodeAddress.Layouts())
                        .says(
                            "The column {} has the id {}, as has a partition field. Some of Iceberg Java's maintenance is reported to fail on that.",
                            column.name(),
                            column.id())));
    table
        .metadata()
        .currentSnapshot()
        .filter(
            snapshot ->
                snapshot.operation().isPresent() && snapshot.counter("total-records").isEmpty())
        .ifPresent(
            snapshot ->
                warn(
                    table
                        .fault(this)
                        .since(snapshot)
                        .says(
                            "The current snapshot's summary has no total-records, which Redshift is reported to require.")));
  }

  @Override
  public void entry(CheckContext table, DecodedEntry entry) {
    if (!entry.columns().decimals().isEmpty()
        && table.lineage().hasSelected(entry.file().snapshots())) {
      padded.add(entry);
    }
  }

  @Override
  public void inventory(CheckContext table, HistoryIndex inventory) {
    String columns = padded.text();
    if (!columns.isEmpty()) {
      warn(
          table
              .fault(this)
              .says(
                  "Decimal bounds have more bytes than their values need: {}. That is against the specification, and Unity Catalog is reported to refuse such commits.",
                  columns));
    }
  }

  private static void warn(FindingBuilder fault) {
    fault
        .repair(
            _ ->
                new Repair(
                    "Nothing, unless that engine must use the table. If so, upgrade the writer, or copy the rows to a new table."))
        .warning();
  }
}
