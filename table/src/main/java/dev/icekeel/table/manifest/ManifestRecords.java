package dev.icekeel.table.manifest;

import static dev.icekeel.table.manifest.FieldLookup.ARRAY;
import static dev.icekeel.table.manifest.FieldLookup.BYTES;
import static dev.icekeel.table.manifest.FieldLookup.NUMBER;
import static dev.icekeel.table.manifest.FieldLookup.RECORD;
import static dev.icekeel.table.manifest.FieldLookup.TEXT;

import dev.icekeel.table.avro.AvroRecords;
import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.file.Magic;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.LoadedFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A manifest's entries as stored, with nothing inherited: the form in which snapshots share them.
 */
public final class ManifestRecords {
  final AvroRecords records;
  final boolean isParquet;
  final long fileLength;
  final List<String> fieldsFoundByName;
  final AvroShape status;
  final @Nullable AvroShape snapshotId;
  final @Nullable AvroShape sequenceNumber;
  final @Nullable AvroShape fileSequenceNumber;
  final @Nullable AvroShape content;
  final AvroShape path;
  final AvroShape format;
  final @Nullable AvroShape partition;
  final AvroShape recordCount;
  final AvroShape fileSize;
  final Map<Metric, MetricMap> metrics = new EnumMap<>(Metric.class);
  final @Nullable MetricMap lowerBounds;
  final @Nullable MetricMap upperBounds;
  final @Nullable AvroShape keyMetadata;
  final @Nullable AvroShape splitOffsets;
  final @Nullable AvroShape equalityIds;
  final @Nullable AvroShape sortOrderId;
  final @Nullable AvroShape firstRowId;
  final @Nullable AvroShape referencedDataFile;
  final @Nullable AvroShape contentOffset;
  final @Nullable AvroShape contentSize;

  private ManifestRecords(StoredFile stored, AvroRecords records, boolean isParquet) {
    this.isParquet = isParquet;
    this.records = records;
    fileLength = stored.length();
    var lookup = new FieldLookup(stored.path(), "a manifest");
    AvroShape entry = records.shape();
    status = lookup.required(entry, NUMBER, 0, "status");
    snapshotId = lookup.optional(entry, NUMBER, 1, "snapshot_id");
    sequenceNumber = lookup.optional(entry, NUMBER, 3, "sequence_number");
    fileSequenceNumber = lookup.optional(entry, NUMBER, 4, "file_sequence_number");
    AvroShape file = lookup.required(entry, RECORD, 2, "data_file");
    content = lookup.optional(file, NUMBER, 134, "content");
    path = lookup.required(file, TEXT, 100, "file_path");
    format = lookup.required(file, TEXT, 101, "file_format");
    partition = lookup.optional(file, RECORD, 102, "partition");
    recordCount = lookup.required(file, NUMBER, 103, "record_count");
    fileSize = lookup.required(file, NUMBER, 104, "file_size_in_bytes");
    for (Metric metric : Metric.values()) {
      MetricMap map = MetricMap.find(lookup, file, metric.fieldId(), metric.fieldName(), NUMBER);
      if (map != null) {
        metrics.put(metric, map);
      }
    }
    lowerBounds = MetricMap.find(lookup, file, 125, "lower_bounds", BYTES);
    upperBounds = MetricMap.find(lookup, file, 128, "upper_bounds", BYTES);
    keyMetadata = lookup.optional(file, BYTES, 131, "key_metadata");
    splitOffsets = numberList(lookup, file, 132, "split_offsets");
    equalityIds = numberList(lookup, file, 135, "equality_ids");
    sortOrderId = lookup.optional(file, NUMBER, 140, "sort_order_id");
    firstRowId = lookup.optional(file, NUMBER, 142, "first_row_id");
    referencedDataFile = lookup.optional(file, TEXT, 143, "referenced_data_file");
    contentOffset = lookup.optional(file, NUMBER, 144, "content_offset");
    contentSize = lookup.optional(file, NUMBER, 145, "content_size_in_bytes");
    fieldsFoundByName = lookup.foundByName();
    for (AvroShape required : List.of(status, path, format, recordCount, fileSize)) {
      requireValues(stored.path(), records, required);
    }
  }

  /** Reads a manifest, which is Avro or Parquet whatever its name. */
  public static Reading<ManifestRecords> read(StoredFile file) {
    return Reading.attempt(() -> Limits.withinMemory(file.path(), () -> decode(file)));
  }

  private static Reading<ManifestRecords> decode(StoredFile stored) {
    LoadedFile file = LoadedFile.withinLimit(stored);
    boolean isParquet = Magic.PARQUET.isAt(file.content(), 0);
    Reading<AvroRecords> records =
        isParquet ? new Reading.Whole<>(ParquetManifest.read(file)) : AvroRecords.read(file);
    return records.map(decoded -> new ManifestRecords(file, decoded, isParquet));
  }

  public long retainedBytes() {
    return records.retainedBytes();
  }

  private static @Nullable AvroShape numberList(
      FieldLookup lookup, AvroShape file, int id, String name) {
    AvroShape list = lookup.optional(file, ARRAY, id, name);
    if (list != null) {
      lookup.requireType(list.item(), NUMBER, name);
    }
    return list;
  }

  private static void requireValues(String file, AvroRecords records, AvroShape field) {
    for (int record = 0; record < records.size(); record++) {
      if (records.at(record, field) == null) {
        throw Damage.corrupt(file, "has no " + field.name() + " in entry " + record).exception();
      }
    }
  }
}
