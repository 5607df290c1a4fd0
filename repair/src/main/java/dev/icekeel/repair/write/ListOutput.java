package dev.icekeel.repair.write;

import static org.apache.iceberg.ManifestFile.ADDED_FILES_COUNT;
import static org.apache.iceberg.ManifestFile.ADDED_ROWS_COUNT;
import static org.apache.iceberg.ManifestFile.DELETED_FILES_COUNT;
import static org.apache.iceberg.ManifestFile.DELETED_ROWS_COUNT;
import static org.apache.iceberg.ManifestFile.EXISTING_FILES_COUNT;
import static org.apache.iceberg.ManifestFile.EXISTING_ROWS_COUNT;
import static org.apache.iceberg.ManifestFile.FIRST_ROW_ID;
import static org.apache.iceberg.ManifestFile.KEY_METADATA;
import static org.apache.iceberg.ManifestFile.LENGTH;
import static org.apache.iceberg.ManifestFile.MANIFEST_CONTENT;
import static org.apache.iceberg.ManifestFile.MIN_SEQUENCE_NUMBER;
import static org.apache.iceberg.ManifestFile.PARTITION_SUMMARIES;
import static org.apache.iceberg.ManifestFile.PARTITION_SUMMARY_TYPE;
import static org.apache.iceberg.ManifestFile.PATH;
import static org.apache.iceberg.ManifestFile.SEQUENCE_NUMBER;
import static org.apache.iceberg.ManifestFile.SNAPSHOT_ID;
import static org.apache.iceberg.ManifestFile.SPEC_ID;

import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.PartitionSummary;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.InternalData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.inmemory.InMemoryOutputFile;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Writes manifest lists. Iceberg keeps its own writer of them private, so this gives its fields to
 * its Avro writer.
 */
public final class ListOutput {
  private ListOutput() {}

  /** The bytes of a list, for a check of the table before anything is written. */
  public static byte[] bytesOf(int formatVersion, Snapshot snapshot, List<ManifestFile> manifests) {
    var file = new InMemoryOutputFile();
    write(file, formatVersion, snapshot, manifests);
    return file.toByteArray();
  }

  static void write(
      OutputFile file, int formatVersion, Snapshot snapshot, List<ManifestFile> manifests) {
    // A snapshot from before an upgrade keeps the form of its time.
    int version =
        snapshot.firstRowId().isPresent()
            ? formatVersion
            : Math.min(formatVersion, snapshot.sequenceNumber() == 0 ? 1 : 2);
    Map<String, String> header = new LinkedHashMap<>();
    header.put("snapshot-id", Long.toString(snapshot.id()));
    header.put(
        "parent-snapshot-id",
        snapshot.parentId().isPresent() ? Long.toString(snapshot.parentId().getAsLong()) : "null");
    header.put("format-version", Integer.toString(version));
    if (version > 1) {
      header.put("sequence-number", Long.toString(snapshot.sequenceNumber()));
    }
    snapshot.firstRowId().ifPresent(id -> header.put("first-row-id", Long.toString(id)));
    Schema schema = schemaOf(version, manifests);
    GenericRecord record = GenericRecord.create(schema);
    try (FileAppender<StructLike> writer =
        InternalData.write(FileFormat.AVRO, file)
            .schema(schema)
            .named("manifest_file")
            .meta(header)
            // A repair may write every list again, and Iceberg's usual level takes three times as
            // long.
            .set(TableProperties.AVRO_COMPRESSION_LEVEL, "1")
            .build()) {
      for (ManifestFile manifest : manifests) {
        fill(record, version, manifest);
        writer.add(record);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Schema schemaOf(int version, List<ManifestFile> manifests) {
    List<Types.NestedField> fields = new ArrayList<>(List.of(PATH, LENGTH, SPEC_ID));
    if (version > 1) {
      fields.addAll(
          List.of(
              MANIFEST_CONTENT.asRequired(),
              SEQUENCE_NUMBER.asRequired(),
              MIN_SEQUENCE_NUMBER.asRequired()));
    }
    boolean isCounted = version > 1 && manifests.stream().allMatch(ListOutput::hasCounts);
    for (Types.NestedField field :
        List.of(
            SNAPSHOT_ID,
            ADDED_FILES_COUNT,
            EXISTING_FILES_COUNT,
            DELETED_FILES_COUNT,
            ADDED_ROWS_COUNT,
            EXISTING_ROWS_COUNT,
            DELETED_ROWS_COUNT)) {
      fields.add(isCounted ? field.asRequired() : field.asOptional());
    }
    fields.addAll(List.of(PARTITION_SUMMARIES, KEY_METADATA));
    if (version > 2) {
      fields.add(FIRST_ROW_ID);
    }
    return new Schema(fields);
  }

  private static boolean hasCounts(ManifestFile manifest) {
    return Stream.of(
            manifest.addedSnapshotId(),
            manifest.files().live(),
            manifest.files().deleted(),
            manifest.rows().live(),
            manifest.rows().deleted())
        .allMatch(OptionalLong::isPresent);
  }

  private static void fill(GenericRecord record, int version, ManifestFile manifest) {
    record.setField(PATH.name(), manifest.path());
    record.setField(LENGTH.name(), manifest.length().orElseThrow());
    record.setField(SPEC_ID.name(), manifest.specId().orElseThrow());
    if (version > 1) {
      record.setField(
          MANIFEST_CONTENT.name(), manifest.content() == ManifestFile.Content.DATA ? 0 : 1);
      record.setField(SEQUENCE_NUMBER.name(), manifest.sequenceNumber());
      record.setField(MIN_SEQUENCE_NUMBER.name(), manifest.minSequenceNumber());
    }
    record.setField(SNAPSHOT_ID.name(), asLong(manifest.addedSnapshotId()));
    record.setField(ADDED_FILES_COUNT.name(), asInteger(manifest.files().added()));
    record.setField(EXISTING_FILES_COUNT.name(), asInteger(manifest.files().existing()));
    record.setField(DELETED_FILES_COUNT.name(), asInteger(manifest.files().deleted()));
    record.setField(ADDED_ROWS_COUNT.name(), asLong(manifest.rows().added()));
    record.setField(EXISTING_ROWS_COUNT.name(), asLong(manifest.rows().existing()));
    record.setField(DELETED_ROWS_COUNT.name(), asLong(manifest.rows().deleted()));
    // No summaries means that they are not known, which an empty list would not say.
    record.setField(
        PARTITION_SUMMARIES.name(),
        manifest.summaries().isEmpty()
            ? null
            : manifest.summaries().stream().map(ListOutput::summary).toList());
    record.setField(KEY_METADATA.name(), manifest.keyMetadata().map(Bytes::buffer).orElse(null));
    if (version > 2) {
      record.setField(FIRST_ROW_ID.name(), asLong(manifest.firstRowId()));
    }
  }

  private static GenericRecord summary(PartitionSummary summary) {
    GenericRecord record = GenericRecord.create(PARTITION_SUMMARY_TYPE);
    record.set(0, summary.containsNull().orElse(true));
    record.set(1, summary.containsNaN().orElse(null));
    record.set(2, summary.lower().map(Bytes::buffer).orElse(null));
    record.set(3, summary.upper().map(Bytes::buffer).orElse(null));
    return record;
  }

  private static @Nullable Long asLong(OptionalLong number) {
    return number.isPresent() ? number.getAsLong() : null;
  }

  private static @Nullable Integer asInteger(OptionalLong number) {
    return number.isPresent() ? Math.toIntExact(number.getAsLong()) : null;
  }
}
