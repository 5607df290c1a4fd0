package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.inventory.KnownFile;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A live manifest entry, with its statistics decoded once for all rules. For one thread. */
public final class Entry {
  private final KnownFile file;
  private final ManifestEntry stored;
  private final Columns columns;
  private final Map<Integer, Bytes> lowerBounds;
  private final Map<Integer, Bytes> upperBounds;
  private final Map<Integer, Long> nullCounts;
  private @Nullable Map<Integer, Long> valueCounts;

  public Entry(KnownFile file, ManifestEntry stored, Columns columns) {
    this.file = file;
    this.stored = stored;
    this.columns = columns;
    ContentFile recorded = stored.file();
    lowerBounds = recorded.lowerBounds().orElse(Map.of());
    upperBounds = recorded.upperBounds().orElse(Map.of());
    nullCounts = recorded.counts(Metric.NULLS).orElse(Map.of());
  }

  public KnownFile file() {
    return file;
  }

  public ManifestEntry stored() {
    return stored;
  }

  /** The table's columns, as those who read this file see them. */
  public Columns columns() {
    return columns;
  }

  public Map<Integer, Bytes> lowerBounds() {
    return lowerBounds;
  }

  public Map<Integer, Bytes> upperBounds() {
    return upperBounds;
  }

  public Map<Integer, Long> nullCounts() {
    return nullCounts;
  }

  public Map<Integer, Long> valueCounts() {
    if (valueCounts == null) {
      valueCounts = stored.file().counts(Metric.VALUES).orElse(Map.of());
    }
    return valueCounts;
  }

  /** The recorded bounds of a column, but for those that are not fit to compare with. */
  public Range bounds(Column column) {
    var range = new Range(decode(column, lowerBounds), decode(column, upperBounds));
    return range.isInverted() ? Range.UNKNOWN : range;
  }

  private static Optional<Value> decode(Column column, Map<Integer, Bytes> bounds) {
    return Optional.ofNullable(bounds.get(column.id()))
        .flatMap(bytes -> Bound.decode(column.type(), bytes).decoded())
        .filter(value -> !SqlOrder.isNaN(value));
  }
}
