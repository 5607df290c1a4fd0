package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Bytes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.types.Type;

/** What the bounds of one column come to, over a sample of data files. */
final class ColumnSample {
  /** Shorter bounds that are one step apart are likelier to be whole values. */
  private static final int SHORTEST_PREFIX = 8;

  private final Map<Bytes, Integer> byPrefix = new HashMap<>();
  private int files;
  private int bounded;

  void add(DecodedEntry entry, Column column) {
    Bytes lower = entry.lowerBounds().get(column.id());
    Bytes upper = entry.upperBounds().get(column.id());
    if (lower == null
        && entry.nullCounts().getOrDefault(column.id(), 0L) >= entry.file().recordCount()) {
      return;
    }
    files++;
    if (lower != null && upper != null) {
      bounded++;
      if (column.type().typeId() == Type.TypeID.STRING
          && isOnePrefix(lower.toArray(), upper.toArray())) {
        byPrefix.merge(lower, 1, Integer::sum);
      }
    }
  }

  /** Those in which the column is not all null. */
  int files() {
    return files;
  }

  int bounded() {
    return bounded;
  }

  /** The most files that truncation gave the same bounds. */
  int truncatedAlike() {
    return byPrefix.values().stream().max(Comparator.naturalOrder()).orElse(0);
  }

  /**
   * Whether the bounds are a prefix and the prefix after it, as truncating values that start alike
   * leaves them.
   */
  private static boolean isOnePrefix(byte[] lower, byte[] upper) {
    int last = lower.length - 1;
    return lower.length >= SHORTEST_PREFIX
        && lower.length == upper.length
        && Arrays.mismatch(lower, upper) == last
        && upper[last] == lower[last] + 1;
  }
}
