package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Fault;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.PartitionField;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

final class MetadataDialect extends Check implements Stage.OnMetadata {
  MetadataDialect() {
    super(
        "metadata-dialect",
        Depth.METADATA,
        "The metadata is legal but known to trouble some engine: a field id of 0, a summary without total-records, or a column with a partition field's id.");
  }

  @Override
  public void metadata(Inspection table) {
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

  private static void warn(Fault fault) {
    fault
        .repair(
            _ ->
                new Repair(
                    "Nothing, unless that engine must use the table. If so, upgrade the writer, or copy the rows to a new table."))
        .warning();
  }
}
