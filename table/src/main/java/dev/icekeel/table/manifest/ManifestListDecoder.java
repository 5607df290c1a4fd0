package dev.icekeel.table.manifest;

import static dev.icekeel.table.manifest.FieldLookup.ARRAY;
import static dev.icekeel.table.manifest.FieldLookup.BOOLEAN;
import static dev.icekeel.table.manifest.FieldLookup.BYTES;
import static dev.icekeel.table.manifest.FieldLookup.NUMBER;
import static dev.icekeel.table.manifest.FieldLookup.RECORD;
import static dev.icekeel.table.manifest.FieldLookup.TEXT;

import dev.icekeel.table.avro.AvroCursor;
import dev.icekeel.table.avro.AvroRecords;
import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.file.Magic;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.LoadedFile;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the Avro records of a manifest list into {@link ManifestFile}s. */
final class ManifestListDecoder {
  /** Avro writers start a new block at 16,000 or 64,000 bytes, so a shorter block was the last. */
  private static final int FULL_BLOCK_BYTES = 16_000;

  private final AvroRecords records;
  private final FieldLookup lookup;
  private final AvroShape path;
  private final @Nullable AvroShape length;
  private final @Nullable AvroShape specId;
  private final @Nullable AvroShape content;
  private final @Nullable AvroShape sequenceNumber;
  private final @Nullable AvroShape minSequenceNumber;
  private final @Nullable AvroShape addedSnapshotId;
  private final CountFields files;
  private final CountFields rows;
  private final @Nullable AvroShape keyMetadata;
  private final @Nullable AvroShape firstRowId;
  private final @Nullable SummaryFields summaries;

  private record CountFields(
      @Nullable AvroShape added, @Nullable AvroShape existing, @Nullable AvroShape deleted) {}

  private record SummaryFields(
      AvroShape list,
      List<AvroShape> all,
      @Nullable AvroShape containsNull,
      @Nullable AvroShape containsNaN,
      @Nullable AvroShape lower,
      @Nullable AvroShape upper) {}

  private ManifestListDecoder(String file, AvroRecords records) {
    this.records = records;
    AvroShape root = records.shape();
    lookup = new FieldLookup(file, "a manifest list");
    path = lookup.required(root, TEXT, 500, "manifest_path");
    length = lookup.optional(root, NUMBER, 501, "manifest_length");
    specId = lookup.optional(root, NUMBER, 502, "partition_spec_id");
    content = lookup.optional(root, NUMBER, 517, "content");
    sequenceNumber = lookup.optional(root, NUMBER, 515, "sequence_number");
    minSequenceNumber = lookup.optional(root, NUMBER, 516, "min_sequence_number");
    addedSnapshotId = lookup.optional(root, NUMBER, 503, "added_snapshot_id");
    files =
        new CountFields(
            lookup.optional(root, NUMBER, 504, "added_files_count", "added_data_files_count"),
            lookup.optional(root, NUMBER, 505, "existing_files_count", "existing_data_files_count"),
            lookup.optional(root, NUMBER, 506, "deleted_files_count", "deleted_data_files_count"));
    rows =
        new CountFields(
            lookup.optional(root, NUMBER, 512, "added_rows_count"),
            lookup.optional(root, NUMBER, 513, "existing_rows_count"),
            lookup.optional(root, NUMBER, 514, "deleted_rows_count"));
    keyMetadata = lookup.optional(root, BYTES, 519, "key_metadata");
    firstRowId = lookup.optional(root, NUMBER, 520, "first_row_id");
    summaries = summaryFields(lookup, root);
  }

  static Reading<ManifestList> read(StoredFile file) {
    return Reading.attempt(() -> Limits.withinMemory(file.path(), () -> decode(file)));
  }

  private static Reading<ManifestList> decode(StoredFile stored) {
    LoadedFile file = LoadedFile.withinLimit(stored);
    if (Magic.PARQUET.isAt(file.content(), 0)) {
      // A root manifest is refused by name; any other Parquet file is damage, found below.
      ParquetManifest.footerOf(file);
    }
    return AvroRecords.read(file)
        .map(records -> new ManifestListDecoder(file.path(), records).decode(file.path()));
  }

  private static @Nullable SummaryFields summaryFields(FieldLookup lookup, AvroShape root) {
    AvroShape list = lookup.optional(root, ARRAY, 507, "partitions");
    if (list == null) {
      return null;
    }
    AvroShape item = lookup.requireType(list.item(), RECORD, "partitions");
    return new SummaryFields(
        list,
        item.fields(),
        lookup.optional(item, BOOLEAN, 509, "contains_null"),
        lookup.optional(item, BOOLEAN, 518, "contains_nan"),
        lookup.optional(item, BYTES, 510, "lower_bound"),
        lookup.optional(item, BYTES, 511, "upper_bound"));
  }

  private ManifestList decode(String file) {
    List<ManifestFile> manifests =
        IntStream.range(0, records.size()).mapToObj(record -> manifest(file, record)).toList();
    boolean mayLackBlocks = manifests.isEmpty() || records.lastBlockLength() >= FULL_BLOCK_BYTES;
    return new ManifestList(manifests, records.header(), lookup.foundByName(), mayLackBlocks);
  }

  private ManifestFile manifest(String file, int record) {
    OptionalLong spec = records.number(record, specId);
    long kind = records.number(record, content).orElse(0);
    return new ManifestFile(
        records
            .text(record, path)
            .orElseThrow(
                () -> Damage.corrupt(file, "has an entry with no manifest_path").exception()),
        records.number(record, length),
        spec.isPresent() ? OptionalInt.of((int) spec.getAsLong()) : OptionalInt.empty(),
        ManifestFile.Content.of(kind),
        records.number(record, sequenceNumber).orElse(0),
        records.number(record, minSequenceNumber).orElse(0),
        records.number(record, addedSnapshotId),
        counts(record, files),
        counts(record, rows),
        summaries(record),
        records.bytes(record, keyMetadata),
        records.number(record, firstRowId));
  }

  private ManifestFile.Counts counts(int record, CountFields fields) {
    return new ManifestFile.Counts(
        records.number(record, fields.added()),
        records.number(record, fields.existing()),
        records.number(record, fields.deleted()));
  }

  private List<PartitionSummary> summaries(int record) {
    AvroCursor cursor = summaries == null ? null : records.at(record, summaries.list());
    if (summaries == null || cursor == null) {
      return List.of();
    }
    List<PartitionSummary> decoded = new ArrayList<>();
    for (int count = cursor.readItemCount(); count > 0; count = cursor.readItemCount()) {
      for (int i = 0; i < count; i++) {
        decoded.add(summary(summaries, cursor));
      }
    }
    return List.copyOf(decoded);
  }

  private static PartitionSummary summary(SummaryFields fields, AvroCursor cursor) {
    Optional<Boolean> containsNull = Optional.empty();
    Optional<Boolean> containsNaN = Optional.empty();
    Optional<Bytes> lower = Optional.empty();
    Optional<Bytes> upper = Optional.empty();
    for (AvroShape field :
        cursor.enter(fields.list().item()) ? fields.all() : List.<AvroShape>of()) {
      if (field.equals(fields.containsNull())) {
        containsNull = flag(cursor, field);
      } else if (field.equals(fields.containsNaN())) {
        containsNaN = flag(cursor, field);
      } else if (field.equals(fields.lower())) {
        lower = bound(cursor, field);
      } else if (field.equals(fields.upper())) {
        upper = bound(cursor, field);
      } else {
        cursor.skip(field);
      }
    }
    return new PartitionSummary(containsNull, containsNaN, lower, upper);
  }

  private static Optional<Boolean> flag(AvroCursor cursor, AvroShape field) {
    return cursor.enter(field) ? Optional.of(cursor.readBoolean()) : Optional.empty();
  }

  private static Optional<Bytes> bound(AvroCursor cursor, AvroShape field) {
    return cursor.enter(field) ? Optional.of(cursor.readBytes(field)) : Optional.empty();
  }
}
