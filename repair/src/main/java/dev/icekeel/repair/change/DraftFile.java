package dev.icekeel.repair.change;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.value.Bytes;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.Metrics;

/**
 * What a new manifest is to say of a data or delete file.
 *
 * @param metrics with the count of rows
 * @param target the one data file that position deletes are for
 * @param vector where a deletion vector lies in its file
 */
public record DraftFile(
    FileContent content,
    String path,
    String format,
    Optional<PartitionSpec> spec,
    Partition partition,
    long size,
    Metrics metrics,
    Optional<Bytes> keyMetadata,
    List<Long> splitOffsets,
    List<Integer> equalityIds,
    OptionalLong sortOrderId,
    Optional<String> target,
    Optional<ByteRange> vector) {

  static DraftFile of(ManifestEntry entry) {
    ContentFile file = entry.file();
    var metrics =
        new Metrics(
            file.recordCount(),
            file.counts(Metric.SIZE).orElse(null),
            file.counts(Metric.VALUES).orElse(null),
            file.counts(Metric.NULLS).orElse(null),
            file.counts(Metric.NANS).orElse(null),
            file.lowerBounds().map(DraftFile::buffers).orElse(null),
            file.upperBounds().map(DraftFile::buffers).orElse(null));
    Optional<ByteRange> vector =
        file.isDeletionVector()
            ? Optional.of(
                new ByteRange(file.contentOffset().orElse(0), file.contentSizeInBytes().orElse(0)))
            : Optional.empty();
    return new DraftFile(
        file.content(),
        file.path(),
        file.format(),
        entry.spec(),
        file.partition(),
        file.sizeInBytes(),
        metrics,
        file.keyMetadata(),
        file.splitOffsets().orElse(List.of()),
        file.equalityIds().orElse(List.of()),
        file.sortOrderId(),
        file.onlyTarget(),
        vector);
  }

  private static Map<Integer, ByteBuffer> buffers(Map<Integer, Bytes> bounds) {
    Map<Integer, ByteBuffer> buffers = new LinkedHashMap<>();
    bounds.forEach((id, bound) -> buffers.put(id, ByteBuffer.wrap(bound.toArray())));
    return buffers;
  }

  public long rows() {
    return metrics.recordCount();
  }

  /** What the file adds to the sizes in a snapshot's summary. */
  public long countedSize() {
    return vector.map(ByteRange::length).orElse(size);
  }

  public FileIdentity identity() {
    return vector
        .map(range -> FileIdentity.ofVector(path, range.offset()))
        .orElseGet(() -> FileIdentity.ofPath(path));
  }

  /** The file as measured anew. Its split offsets are left out, and readers then find their own. */
  public DraftFile measured(long realSize, Metrics realMetrics) {
    return new DraftFile(
        content,
        path,
        format,
        spec,
        partition,
        realSize,
        realMetrics,
        keyMetadata,
        List.of(),
        equalityIds,
        sortOrderId,
        target,
        vector);
  }

  public DraftFile in(Partition other) {
    return new DraftFile(
        content,
        path,
        format,
        spec,
        other,
        size,
        metrics,
        keyMetadata,
        splitOffsets,
        equalityIds,
        sortOrderId,
        target,
        vector);
  }
}
