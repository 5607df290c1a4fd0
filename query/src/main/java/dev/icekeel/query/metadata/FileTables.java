package dev.icekeel.query.metadata;

import static dev.icekeel.query.metadata.MetadataField.bigint;
import static dev.icekeel.query.metadata.MetadataField.integer;
import static dev.icekeel.query.metadata.MetadataField.text;

import dev.icekeel.query.metadata.ManifestSource.Scope;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.PartitionColumns;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** {@code $files}, {@code $entries} and their kin: a row for each entry of a manifest. */
final class FileTables {
  private static final Type INT = Types.IntegerType.get();
  private static final Type LONG = Types.LongType.get();

  private FileTables() {}

  static Relation files(TableState state, Scope scope, Predicate<ManifestFile.Content> wanted) {
    List<MetadataField<ManifestEntry>> fields = fileFields(state);
    fields.addAll(readableMetrics(state.schema()));
    return new JavaRelation<>(
        fields, context -> new ManifestSource(state, scope, context).liveEntries(wanted));
  }

  static Relation entries(TableState state, Scope scope) {
    List<MetadataField<ManifestEntry>> fields =
        new ArrayList<>(
            List.of(
                integer("status", entry -> OptionalLong.of(entry.statusCode())),
                inheritable("snapshot_id", ManifestEntry::snapshotId),
                inheritable("sequence_number", ManifestEntry::dataSequenceNumber),
                inheritable("file_sequence_number", ManifestEntry::fileSequenceNumber),
                new MetadataField.Struct<>("data_file", fileFields(state))));
    fields.addAll(readableMetrics(state.schema()));
    return new JavaRelation<>(
        fields, context -> new ManifestSource(state, scope, context).entries());
  }

  /** The column {@code partition}, which a table that was never partitioned lacks. */
  static <R> List<MetadataField<R>> partition(TableState state, Function<R, Partition> partition) {
    List<MetadataField<R>> fields = new ArrayList<>();
    for (PartitionField field : PartitionColumns.of(state.table().metadata(), state.schema())) {
      Type type = field.resultType().orElseThrow();
      fields.add(
          new MetadataField.Scalar<>(
              field.name(), type, row -> partition.apply(row).valueOf(field)));
    }
    return fields.isEmpty() ? List.of() : List.of(new MetadataField.Struct<>("partition", fields));
  }

  private static List<MetadataField<ManifestEntry>> fileFields(TableState state) {
    List<MetadataField<ManifestEntry>> fields = new ArrayList<>();
    fields.add(integer("content", entry -> OptionalLong.of(entry.file().contentCode())));
    fields.add(text("file_path", entry -> Optional.of(entry.file().path())));
    fields.add(text("file_format", entry -> Optional.of(entry.file().format())));
    fields.add(integer("spec_id", entry -> OptionalLong.of(entry.manifest().specId())));
    fields.addAll(partition(state, entry -> entry.file().partition()));
    fields.add(bigint("record_count", entry -> OptionalLong.of(entry.file().recordCount())));
    fields.add(bigint("file_size_in_bytes", entry -> OptionalLong.of(entry.file().sizeInBytes())));
    for (Metric metric : Metric.values()) {
      fields.add(
          MetadataField.map(metric.fieldName(), INT, LONG, entry -> entry.file().counts(metric)));
    }
    fields.add(
        MetadataField.map(
            "lower_bounds",
            INT,
            Types.BinaryType.get(),
            entry -> entry.file().lowerBounds().map(FileTables::asArrays)));
    fields.add(
        MetadataField.map(
            "upper_bounds",
            INT,
            Types.BinaryType.get(),
            entry -> entry.file().upperBounds().map(FileTables::asArrays)));
    fields.add(MetadataField.binary("key_metadata", entry -> entry.file().keyMetadata()));
    fields.add(MetadataField.list("split_offsets", LONG, entry -> entry.file().splitOffsets()));
    fields.add(MetadataField.list("equality_ids", INT, entry -> entry.file().equalityIds()));
    fields.add(integer("sort_order_id", entry -> entry.file().sortOrderId()));
    fields.add(inheritable("first_row_id", ManifestEntry::firstRowId));
    fields.add(text("referenced_data_file", entry -> entry.file().referencedDataFile()));
    fields.add(bigint("content_offset", entry -> entry.file().contentOffset()));
    fields.add(bigint("content_size_in_bytes", entry -> entry.file().contentSizeInBytes()));
    return fields;
  }

  private static List<MetadataField<ManifestEntry>> readableMetrics(Schema schema) {
    List<MetadataField<ManifestEntry>> columns =
        Column.allOf(schema).stream()
            .filter(column -> column.type().isPrimitiveType())
            .sorted(Comparator.comparing(Column::name))
            .map(
                column ->
                    metricsOf(Objects.requireNonNull(schema.findColumnName(column.id())), column))
            .toList();
    return columns.isEmpty()
        ? List.of()
        : List.of(new MetadataField.Struct<>("readable_metrics", columns));
  }

  private static MetadataField<ManifestEntry> metricsOf(String name, Column column) {
    int id = column.id();
    return new MetadataField.Struct<>(
        name,
        List.of(
            bigint("column_size", entry -> entry.file().count(Metric.SIZE, id)),
            bigint("value_count", entry -> entry.file().count(Metric.VALUES, id)),
            bigint("null_value_count", entry -> entry.file().count(Metric.NULLS, id)),
            bigint("nan_value_count", entry -> entry.file().count(Metric.NANS, id)),
            bound("lower_bound", column.type(), entry -> entry.file().lowerBound(id)),
            bound("upper_bound", column.type(), entry -> entry.file().upperBound(id))));
  }

  /**
   * A column of decoded bounds. A malformed one is passed on as bytes, so that it gets a notice.
   */
  private static MetadataField<ManifestEntry> bound(
      String name, Type type, Function<ManifestEntry, Optional<Bytes>> bytes) {
    Type shown =
        switch (type.typeId()) {
          case GEOMETRY, GEOGRAPHY, UNKNOWN -> Types.StringType.get();
          default -> type;
        };
    Function<Bytes, Value> decode =
        stored -> Bound.decode(type, stored).decoded().orElseGet(() -> new Value.Binary(stored));
    return new MetadataField.Scalar<>(name, shown, entry -> bytes.apply(entry).map(decode));
  }

  private static MetadataField<ManifestEntry> inheritable(
      String name, Function<ManifestEntry, Optional<Inheritable>> number) {
    return new MetadataField.Scalar<>(
        name, LONG, entry -> number.apply(entry).map(found -> new Value.Integral(found.value())));
  }

  private static Map<Integer, byte[]> asArrays(Map<Integer, Bytes> bounds) {
    Map<Integer, byte[]> arrays = new LinkedHashMap<>();
    bounds.forEach((id, bytes) -> arrays.put(id, bytes.toArray()));
    return arrays;
  }
}
