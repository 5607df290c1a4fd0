package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.decoded;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.path;
import static dev.icekeel.table.file.lone.DescriptionCells.size;
import static dev.icekeel.table.file.lone.DescriptionCells.snapshot;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.manifest.ColumnStatistics;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;

/** Describes a manifest by the schema and the partition spec in its own header. */
final class ManifestSections {
  private ManifestSections() {}

  static Description describe(Manifest manifest) {
    Map<String, String> header = manifest.header();
    return new Description.Builder()
        .fact("Format version", words(Optional.ofNullable(header.get("format-version"))))
        .fact("Content", words(Optional.ofNullable(header.get("content"))))
        .fact("Spec", exact(manifest.specId()))
        .fact("Live files", count(manifest.liveEntries().count()))
        .section(entries(manifest))
        .section(SchemaSections.columns(manifest.schemas().all().stream().findFirst()))
        .section(SchemaSections.partitionFields(manifest.spec(), manifest.schemas()))
        .section(AvroFiles.header(header))
        .build();
  }

  private static Section entries(Manifest manifest) {
    return Section.of("Entries", manifest.entries())
        .numbered("Entry")
        .column("Status", entry -> words(entry.status()))
        .column("Content", entry -> words(entry.file().content()))
        .column("Format", entry -> words(entry.file().format().toLowerCase(Locale.ROOT)))
        .column("Partition", entry -> partition(entry.file().partition()))
        .column("Rows", entry -> count(entry.file().recordCount()))
        .column("Size", entry -> size(entry.file().sizeInBytes()))
        .column(
            "Snapshot",
            entry -> heritable(entry, entry.snapshotId().map(id -> snapshot(id.value()))))
        .column(
            "Sequence number",
            entry ->
                heritable(entry, entry.dataSequenceNumber().map(number -> exact(number.value()))))
        .column("First row id", entry -> exact(entry.file().storedFirstRowId()))
        .column("Equality ids", entry -> exact(entry.file().equalityIds().orElse(List.of())))
        .column("Content offset", entry -> exact(entry.file().contentOffset()))
        .column("Content size", entry -> exact(entry.file().contentSizeInBytes()))
        .column("Key metadata", entry -> code(entry.file().keyMetadata().map(Bytes::hex)))
        .column("Referenced data file", entry -> path(entry.file().referencedDataFile()))
        .column("Path", entry -> path(entry.file().path()))
        .details(entry -> metrics(entry.file(), manifest.schemas()))
        .build();
  }

  private static DescriptionCell heritable(ManifestEntry entry, Optional<DescriptionCell> stored) {
    return stored.orElse(
        entry.status() == ManifestEntry.Status.ADDED
            ? DescriptionCell.Absent.INHERITED
            : DescriptionCell.Absent.UNKNOWN);
  }

  private static DescriptionCell partition(Partition partition) {
    Map<String, DescriptionCell> cells = new LinkedHashMap<>();
    for (Partition.Item item : partition.items()) {
      DescriptionCell cell =
          item.value()
              .map(
                  value ->
                      value.text().equals(item.text())
                          ? new DescriptionCell.Decoded(value)
                          : words(item.text()))
              .orElse(DescriptionCell.Absent.NULL);
      cells.put(item.field().name(), cell);
    }
    return new DescriptionCell.Pairs(cells);
  }

  private static Section metrics(ContentFile file, Schemas schemas) {
    return Section.of("Metrics", ColumnStatistics.of(file, new Schema(), schemas))
        .column("Column", column -> words(column.name()))
        .column("Field id", column -> exact(column.fieldId()))
        .column("Lower", column -> bound(column, column.lower()))
        .column("Upper", column -> bound(column, column.upper()))
        .column("Values", column -> count(column.values()))
        .column("Nulls", column -> count(column.nulls()))
        .column("NaNs", column -> nans(column.column(), column.nans()))
        .column("Size", column -> size(column.size()))
        .build();
  }

  private static DescriptionCell nans(Optional<Column> column, OptionalLong nans) {
    boolean floating =
        column
            .map(known -> known.type().typeId())
            .filter(type -> type == Type.TypeID.FLOAT || type == Type.TypeID.DOUBLE)
            .isPresent();
    return floating || nans.isPresent() ? count(nans) : DescriptionCell.Absent.NOTHING;
  }

  private static DescriptionCell bound(ColumnStatistics column, Optional<Bound> bound) {
    return switch (bound.orElse(null)) {
      case null -> DescriptionCell.Absent.UNKNOWN;
      case Bound.Decoded decoded -> new DescriptionCell.Decoded(decoded.value());
      case Bound.Malformed malformed ->
          code(column.column().isEmpty() ? "bytes: " + malformed.bytes().hex() : malformed.text());
    };
  }
}
