package dev.icekeel.sample;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * Breaks a {@link TestTable} in place, one fault at a time. Do it after the last commit: the table
 * that Iceberg Java holds in memory does not see these changes.
 */
public final class Damage {
  private final TestTable table;

  private Damage(TestTable table) {
    this.table = table;
  }

  public static Damage to(TestTable table) {
    return new Damage(table);
  }

  /** Edits the newest metadata file. */
  public Damage editMetadata(Consumer<ObjectNode> edit) {
    ObjectNode json =
        JsonUtil.parse(
            Io.call(() -> Files.readString(table.metadataFile())), ObjectNode.class::cast);
    edit.accept(json);
    Io.run(() -> Files.writeString(table.metadataFile(), json.toString()));
    return this;
  }

  /** Edits the JSON of one snapshot in the newest metadata file. */
  public Damage editSnapshot(long snapshotId, Consumer<ObjectNode> edit) {
    return editMetadata(
        json ->
            json.path("snapshots")
                .valueStream()
                .filter(snapshot -> snapshot.path("snapshot-id").asLong() == snapshotId)
                .forEach(snapshot -> edit.accept((ObjectNode) snapshot)));
  }

  /** The manifest list of the newest snapshot on the branch being written. */
  public Path manifestList() {
    return manifestList(table.snapshotId());
  }

  public Path manifestList(long snapshotId) {
    return table.pathOf(table.iceberg().snapshot(snapshotId).manifestListLocation());
  }

  /** The manifests in {@link #manifestList()}: data before deletes, each newest first. */
  public List<Path> manifests() {
    return AvroFile.read(manifestList()).records().stream().map(this::manifestPath).toList();
  }

  public Damage editManifestList(Consumer<AvroFile> edit) {
    editAvro(manifestList(), edit);
    return this;
  }

  /**
   * Edits a manifest, and corrects its length in the manifest lists so as to add no other fault.
   */
  public Damage editManifest(Path manifest, Consumer<AvroFile> edit) {
    editAvro(manifest, edit);
    long length = Io.call(() -> Files.size(manifest));
    for (long snapshotId : table.snapshotIds()) {
      editAvro(
          manifestList(snapshotId),
          list ->
              list.records().stream()
                  .filter(entry -> manifestPath(entry).equals(manifest))
                  .forEach(entry -> entry.put("manifest_length", length)));
    }
    return this;
  }

  /** Edits the manifest entries of a data or delete file: status, sequence numbers and so on. */
  public Damage editEntry(ContentFile<?> file, Consumer<GenericRecord> edit) {
    Predicate<GenericRecord> isFile =
        entry -> dataFile(entry).get("file_path").toString().equals(file.location());
    List<Path> holders =
        manifests().stream()
            .filter(manifest -> AvroFile.read(manifest).records().stream().anyMatch(isFile))
            .toList();
    if (holders.isEmpty()) {
      throw new IllegalArgumentException("No manifest lists " + file.location());
    }
    holders.forEach(
        manifest ->
            editManifest(manifest, avro -> avro.records().stream().filter(isFile).forEach(edit)));
    return this;
  }

  /** Sets a field of what the manifest says of a file: {@code set(file, "record_count", 7L)}. */
  public Damage set(ContentFile<?> file, String field, @Nullable Object value) {
    return editEntry(file, entry -> dataFile(entry).put(field, value));
  }

  /** Replaces one column's value in a map such as {@code null_value_counts}; null removes it. */
  public Damage setMetric(
      ContentFile<?> file, String metric, String column, @Nullable Object value) {
    Integer id = table.iceberg().schema().findField(column).fieldId();
    return editEntry(
        file,
        entry -> {
          List<GenericRecord> pairs = new ArrayList<>();
          for (Object element : (List<?>) dataFile(entry).get(metric)) {
            GenericRecord pair = (GenericRecord) element;
            if (id.equals(pair.get("key"))) {
              pair.put("value", value);
            }
            if (pair.get("value") != null) {
              pairs.add(pair);
            }
          }
          dataFile(entry).put(metric, pairs);
        });
  }

  /**
   * Replaces a column's bounds, given in Iceberg's own form: a Long for a long, days for a date.
   */
  public Damage setBounds(ContentFile<?> file, String column, Object lower, Object upper) {
    Type type = table.iceberg().schema().findType(column);
    return setMetric(file, "lower_bounds", column, Conversions.toByteBuffer(type, lower))
        .setMetric(file, "upper_bounds", column, Conversions.toByteBuffer(type, upper));
  }

  /** Commits a delete of one position under any path, in the partition of a data file. */
  public Damage deletePositionAt(DataFile file, String path, long position) {
    DataFile named =
        DataFiles.builder(table.iceberg().specs().get(file.specId()))
            .copy(file)
            .withPath(path)
            .build();
    table.commits().deletePositions(Map.of(named, List.of(position)), List.of());
    return this;
  }

  /** Removes a data or delete file from the disk. */
  public Damage delete(ContentFile<?> file) {
    delete(table.pathOf(file.location()));
    return this;
  }

  public static void delete(Path file) {
    Io.run(() -> Files.delete(file));
  }

  /** Cuts bytes off the end of a file. */
  public static void truncate(Path file, int lostBytes) {
    editBytes(file, bytes -> Arrays.copyOf(bytes, bytes.length - lostBytes));
  }

  /** Inverts one byte. A negative offset counts from the end. */
  public static void flip(Path file, int offset) {
    editBytes(
        file,
        bytes -> {
          int index = Math.floorMod(offset, bytes.length);
          bytes[index] = (byte) ~bytes[index];
          return bytes;
        });
  }

  public static void editBytes(Path file, UnaryOperator<byte[]> edit) {
    Io.run(() -> Files.write(file, edit.apply(Files.readAllBytes(file))));
  }

  /** Edits any Avro file and corrects nothing else. */
  public static void editAvro(Path file, Consumer<AvroFile> edit) {
    AvroFile avro = AvroFile.read(file);
    edit.accept(avro);
    avro.write(file);
  }

  private Path manifestPath(GenericRecord listEntry) {
    return table.pathOf(listEntry.get("manifest_path").toString());
  }

  private static GenericRecord dataFile(GenericRecord entry) {
    return (GenericRecord) entry.get("data_file");
  }
}
