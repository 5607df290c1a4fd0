package dev.icekeel.repair.change;

import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.manifest.PartitionSummary;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.IcebergValues;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Refusal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;

/** Makes what a manifest list says of a manifest. */
public final class Listings {
  private Listings() {}

  /** A manifest that a commit adds, of which no entry has been counted yet. */
  public static ManifestFile of(
      String path, int specId, ManifestFile.Content content, long snapshotId, long sequenceNumber) {
    ManifestFile.Counts none = counts(0, 0, 0);
    return new ManifestFile(
        path,
        OptionalLong.of(0),
        OptionalInt.of(specId),
        content,
        sequenceNumber,
        sequenceNumber,
        OptionalLong.of(snapshotId),
        none,
        none,
        List.of(),
        Optional.empty(),
        OptionalLong.empty());
  }

  public static ManifestFile.Counts counts(long added, long existing, long deleted) {
    return new ManifestFile.Counts(
        OptionalLong.of(added), OptionalLong.of(existing), OptionalLong.of(deleted));
  }

  public static ManifestFile stored(ManifestFile listed, String path, long length, int specId) {
    return new ManifestFile(
        path,
        OptionalLong.of(length),
        OptionalInt.of(specId),
        listed.content(),
        listed.sequenceNumber(),
        listed.minSequenceNumber(),
        listed.addedSnapshotId(),
        listed.files(),
        listed.rows(),
        listed.summaries(),
        listed.keyMetadata(),
        listed.firstRowId());
  }

  public static ManifestFile numbered(
      ManifestFile listed, long sequenceNumber, OptionalLong firstRowId) {
    return new ManifestFile(
        listed.path(),
        listed.length(),
        listed.specId(),
        listed.content(),
        sequenceNumber,
        Math.min(sequenceNumber, listed.minSequenceNumber()),
        listed.addedSnapshotId(),
        listed.files(),
        listed.rows(),
        listed.summaries(),
        listed.keyMetadata(),
        firstRowId);
  }

  public static ManifestFile counted(
      ManifestFile listed,
      long minSequenceNumber,
      ManifestFile.Counts files,
      ManifestFile.Counts rows,
      List<PartitionSummary> summaries) {
    return new ManifestFile(
        listed.path(),
        listed.length(),
        listed.specId(),
        listed.content(),
        listed.sequenceNumber(),
        minSequenceNumber,
        listed.addedSnapshotId(),
        files,
        rows,
        summaries,
        listed.keyMetadata(),
        listed.firstRowId());
  }

  /** With the counts, partition ranges and lowest sequence number of its entries. */
  public static ManifestFile counted(ManifestFile listed, List<DraftEntry> entries) {
    long lowest =
        entries.stream()
            .filter(DraftEntry::isLive)
            .flatMapToLong(entry -> entry.sequenceNumber().stream())
            .min()
            .orElse(listed.sequenceNumber());
    return counted(
        listed,
        lowest,
        sums(entries, _ -> 1),
        sums(entries, entry -> entry.file().rows()),
        summaries(entries));
  }

  private static ManifestFile.Counts sums(
      List<DraftEntry> entries, ToLongFunction<DraftEntry> figure) {
    ToLongFunction<ManifestEntry.Status> sum =
        status ->
            entries.stream().filter(entry -> entry.status() == status).mapToLong(figure).sum();
    return counts(
        sum.applyAsLong(ManifestEntry.Status.ADDED),
        sum.applyAsLong(ManifestEntry.Status.EXISTING),
        sum.applyAsLong(ManifestEntry.Status.DELETED));
  }

  private static List<PartitionSummary> summaries(List<DraftEntry> entries) {
    List<Partition> partitions = entries.stream().map(DraftEntry::partition).distinct().toList();
    List<PartitionSummary> summaries = new ArrayList<>();
    for (PartitionField field :
        entries.stream()
            .findFirst()
            .flatMap(DraftEntry::spec)
            .map(PartitionSpec::fields)
            .orElse(List.of())) {
      List<Optional<Value>> values =
          partitions.stream().map(partition -> partition.valueOf(field)).toList();
      List<Value> present = values.stream().flatMap(Optional::stream).toList();
      List<Value> ordered = present.stream().filter(value -> !SqlOrder.isNaN(value)).toList();
      List<ByteBuffer> bounds = new ArrayList<>();
      for (Value value : ordered) {
        bounds.add(serialize(field, value));
      }
      bounds.sort(
          (one, other) -> compare(field.resultType().orElseThrow().asPrimitiveType(), one, other));
      summaries.add(
          new PartitionSummary(
              Optional.of(present.size() < values.size()),
              Optional.of(ordered.size() < present.size()),
              bounds.stream().findFirst().map(Bytes::of),
              bounds.reversed().stream().findFirst().map(Bytes::of)));
    }
    return summaries;
  }

  /** In Iceberg's order, which engines prune by. */
  private static <T> int compare(Type.PrimitiveType type, ByteBuffer one, ByteBuffer other) {
    Comparator<T> order = Comparators.forType(type);
    return order.compare(
        Conversions.fromByteBuffer(type, one), Conversions.fromByteBuffer(type, other));
  }

  /** A partition value in the form of a bound; refuses one that does not fit its field. */
  public static ByteBuffer serialize(PartitionField field, Value value) {
    return field
        .resultType()
        .flatMap(type -> IcebergValues.serialize(type, value))
        .orElseThrow(
            () ->
                new Refusal(
                    "A manifest cannot be written, because a value of the partition field "
                        + field.name()
                        + " is not of a known type."));
  }
}
