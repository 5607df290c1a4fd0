package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.pairs;
import static dev.icekeel.table.file.lone.DescriptionCells.path;
import static dev.icekeel.table.file.lone.DescriptionCells.size;
import static dev.icekeel.table.file.lone.DescriptionCells.snapshot;
import static dev.icekeel.table.file.lone.DescriptionCells.time;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.SortOrder;
import dev.icekeel.table.metadata.StatisticsFile;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** Describes a table's metadata file. */
final class MetadataSections {
  private MetadataSections() {}

  static Description describe(TableMetadata table) {
    Schemas schemas = table.schemas();
    return new Description.Builder()
        .fact("Format version", exact(table.formatVersion()))
        .fact("UUID", code(table.uuid()))
        .fact("Location", code(table.location()))
        .fact("Last updated", time(table.lastUpdated()))
        .fact("Current snapshot", snapshot(table.currentSnapshotId()))
        .fact("Current schema", exact(schemas.currentId()))
        .fact("Default spec", exact(table.defaultSpecId()))
        .fact("Default sort order", exact(table.defaultSortOrderId()))
        .fact("Last sequence number", exact(table.lastSequenceNumber()))
        .fact("Last column id", exact(table.lastColumnId()))
        .fact("Last partition id", exact(table.lastPartitionId()))
        .fact("Next row id", exact(table.nextRowId()))
        .fact("Encryption keys", words(table.encryptionKeyIds()))
        .section(
            Section.of("Schemas", schemas.all())
                .column("Schema", schema -> exact(schema.schemaId()))
                .column("Column count", schema -> count(schema.columns().size()))
                .column(
                    "Identifier fields",
                    schema -> words(new TreeSet<>(schema.identifierFieldNames())))
                .details(schema -> SchemaSections.columns(Optional.of(schema)))
                .build())
        .section(
            Section.of("Partition specs", table.specs())
                .column("Spec", spec -> exact(spec.id()))
                .column("Field count", spec -> count(spec.fields().size()))
                .details(spec -> SchemaSections.partitionFields(Optional.of(spec), schemas))
                .build())
        .section(sortOrders(table))
        .section(snapshots(table))
        .section(refs(table))
        .section(
            Section.of("Snapshot log", table.snapshotLog())
                .column("Time", entry -> new DescriptionCell.Time(entry.madeCurrentAt()))
                .column("Snapshot", entry -> snapshot(entry.snapshotId()))
                .build())
        .section(
            Section.of("Metadata log", table.metadataLog())
                .column("Time", entry -> new DescriptionCell.Time(entry.writtenAt()))
                .column("Path", entry -> path(entry.file()))
                .build())
        .section(statistics("Statistics", table.statistics()))
        .section(statistics("Partition statistics", table.partitionStatistics()))
        .section(Section.ofProperties("Properties", table.properties()))
        .build();
  }

  private static Section sortOrders(TableMetadata table) {
    return Section.of("Sort orders", table.sortOrders())
        .column("Order", order -> exact(order.id()))
        .column(
            "Fields",
            order -> words(order.fields().stream().map(field -> sortKey(field, table)).toList()))
        .build();
  }

  private static String sortKey(SortOrder.Field field, TableMetadata table) {
    DescriptionCell call =
        SchemaSections.call(field.transform(), field.sourceIds(), table.schemas());
    return call.text() + " " + field.direction() + " " + field.nullOrder();
  }

  private static Section snapshots(TableMetadata table) {
    return Section.of("Snapshots", table.snapshots().listed())
        .column("Snapshot", snapshot -> snapshot(snapshot.id()))
        .column("Parent", snapshot -> snapshot(snapshot.parentId()))
        .column("Sequence number", snapshot -> exact(snapshot.sequenceNumber()))
        .column("Time", snapshot -> new DescriptionCell.Time(snapshot.committedAt()))
        .column("Operation", snapshot -> words(snapshot.operation()))
        .column("Schema", snapshot -> exact(snapshot.schemaId()))
        .column("First row id", snapshot -> exact(snapshot.firstRowId()))
        .column("Key id", snapshot -> code(snapshot.keyId()))
        .column("Manifest list", snapshot -> path(snapshot.manifestList()))
        .column("Manifests", snapshot -> words(snapshot.inlineManifests().orElse(List.of())))
        .column("Summary", snapshot -> pairs(snapshot.summary()))
        .build();
  }

  private static Section refs(TableMetadata table) {
    return Section.of("Refs", List.copyOf(table.refs().values()))
        .column("Name", ref -> words(ref.name()))
        .column("Type", ref -> words(ref.isBranch() ? "branch" : "tag"))
        .column("Snapshot", ref -> snapshot(ref.snapshotId()))
        .column("Min snapshots", ref -> exact(ref.minSnapshotsToKeep()))
        .column("Max snapshot age ms", ref -> exact(ref.maxSnapshotAgeMs()))
        .column("Max ref age ms", ref -> exact(ref.maxRefAgeMs()))
        .build();
  }

  private static Section statistics(String title, List<StatisticsFile> files) {
    return Section.of(title, files)
        .column("Snapshot", file -> snapshot(file.snapshotId()))
        .column("Size", file -> size(file.sizeInBytes()))
        .column("Path", file -> path(file.path()))
        .build();
  }
}
