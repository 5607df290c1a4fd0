package dev.icekeel.table.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.table.avro.AvroCursor;
import dev.icekeel.table.avro.AvroRecords;
import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.avro.PairTest;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.MetadataColumns;
import org.jspecify.annotations.Nullable;

/** What a manifest says of a data or delete file. An absent statistic is unknown, not zero. */
public final class ContentFile {
  private final Manifest manifest;
  private final ManifestRecords fields;
  private final AvroRecords records;
  private final int index;

  ContentFile(Manifest manifest, int index) {
    this.manifest = manifest;
    this.fields = manifest.stored;
    this.records = fields.records;
    this.index = index;
  }

  /** The content as stored: 0, 1 or 2 up to format version 3. */
  public int contentCode() {
    return (int) records.number(index, fields.content).orElse(0);
  }

  public FileContent content() {
    return switch (contentCode()) {
      case 0 -> FileContent.DATA;
      case 1 -> FileContent.POSITION_DELETES;
      case 2 -> FileContent.EQUALITY_DELETES;
      default -> FileContent.UNKNOWN;
    };
  }

  public boolean isDeletionVector() {
    return content() == FileContent.POSITION_DELETES && format().equals("PUFFIN");
  }

  public String path() {
    return manifest.paths.apply(records.text(index, fields.path).orElseThrow());
  }

  /** In upper case: PARQUET, ORC, AVRO or PUFFIN, unless the writer knew another. */
  public String format() {
    return records.text(index, fields.format).orElseThrow().toUpperCase(Locale.ROOT);
  }

  public Partition partition() {
    return manifest.partition(index);
  }

  public long recordCount() {
    return records.number(index, fields.recordCount).orElseThrow();
  }

  /** The recorded size, which may differ from the real one. */
  public long sizeInBytes() {
    return records.number(index, fields.fileSize).orElseThrow();
  }

  public OptionalLong count(Metric metric, int fieldId) {
    MetricMap map = fields.metrics.get(metric);
    return map == null ? OptionalLong.empty() : map.count(records, index, fieldId);
  }

  /** For {@link Bound#decode}. */
  public Optional<Bytes> lowerBound(int fieldId) {
    return fields.lowerBounds == null
        ? Optional.empty()
        : fields.lowerBounds.bound(records, index, fieldId);
  }

  public Optional<Bytes> upperBound(int fieldId) {
    return fields.upperBounds == null
        ? Optional.empty()
        : fields.upperBounds.bound(records, index, fieldId);
  }

  /** A whole map by field id, in one pass; empty if the map is null. */
  public Optional<Map<Integer, Long>> counts(Metric metric) {
    return Optional.ofNullable(fields.metrics.get(metric))
        .flatMap(map -> map.counts(records, index));
  }

  /** The least and the greatest count of any column, which cost far less than the whole map. */
  public LongSummaryStatistics countSummary(Metric metric) {
    var summary = new LongSummaryStatistics();
    MetricMap map = fields.metrics.get(metric);
    if (map != null) {
      map.summarize(records, index, summary);
    }
    return summary;
  }

  public Optional<Map<Integer, Bytes>> lowerBounds() {
    return Optional.ofNullable(fields.lowerBounds).flatMap(map -> map.bounds(records, index));
  }

  public Optional<Map<Integer, Bytes>> upperBounds() {
    return Optional.ofNullable(fields.upperBounds).flatMap(map -> map.bounds(records, index));
  }

  /**
   * Tests each column's lower and upper bound in place. True only if every column has both and they
   * pass; false may merely mean that they are stored in an unusual way.
   */
  public boolean allBoundsPass(PairTest test) {
    return fields.lowerBounds != null
        && fields.upperBounds != null
        && fields.lowerBounds.allPairsPass(records, index, fields.upperBounds, test);
  }

  public Optional<Bytes> keyMetadata() {
    return records.bytes(index, fields.keyMetadata);
  }

  public Optional<List<Long>> splitOffsets() {
    return numbers(fields.splitOffsets);
  }

  public Optional<List<Integer>> equalityIds() {
    return numbers(fields.equalityIds).map(ids -> ids.stream().map(Long::intValue).toList());
  }

  public OptionalLong sortOrderId() {
    return records.number(index, fields.sortOrderId);
  }

  /** {@link ManifestEntry#firstRowId()} also has the inherited one. */
  public OptionalLong storedFirstRowId() {
    return records.number(index, fields.firstRowId);
  }

  public Optional<String> referencedDataFile() {
    return records.text(index, fields.referencedDataFile).map(manifest.paths);
  }

  /** The one data file that position deletes are for: the referenced one, or equal path bounds. */
  public Optional<String> onlyTarget() {
    if (content() != FileContent.POSITION_DELETES) {
      return Optional.empty();
    }
    return referencedDataFile().or(this::equalPathBounds);
  }

  /** Whether nothing but statistics says that these position deletes are for one data file. */
  public boolean hasTargetByBounds() {
    return referencedDataFile().isEmpty() && onlyTarget().isPresent();
  }

  /** The manifest that lists it, as the manifest list describes that. */
  public ManifestFile listedIn() {
    return manifest.listed();
  }

  private Optional<String> equalPathBounds() {
    int pathId = MetadataColumns.DELETE_FILE_PATH.fieldId();
    Optional<Bytes> lower = lowerBound(pathId).filter(bound -> bound.length() > 0);
    return lower.equals(upperBound(pathId))
        ? lower.map(path -> new String(path.toArray(), UTF_8))
        : Optional.empty();
  }

  /** Where a deletion vector starts in its file. */
  public OptionalLong contentOffset() {
    return records.number(index, fields.contentOffset);
  }

  public OptionalLong contentSizeInBytes() {
    return records.number(index, fields.contentSize);
  }

  private Optional<List<Long>> numbers(@Nullable AvroShape list) {
    AvroCursor cursor = records.at(index, list);
    if (cursor == null || list == null) {
      return Optional.empty();
    }
    List<Long> numbers = new ArrayList<>();
    for (int count = cursor.readItemCount(); count > 0; count = cursor.readItemCount()) {
      for (int i = 0; i < count; i++) {
        if (cursor.enter(list.item())) {
          numbers.add(cursor.readLong());
        }
      }
    }
    return Optional.of(numbers);
  }
}
