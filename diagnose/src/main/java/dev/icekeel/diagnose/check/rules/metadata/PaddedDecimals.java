package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.diagnose.check.inspection.DecodedEntry;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Quantities;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the files whose decimal bounds have more bytes than their values need. */
final class PaddedDecimals {
  private final Map<String, Long> filesByColumn = new ConcurrentSkipListMap<>();

  void add(DecodedEntry entry) {
    for (Column column : entry.columns().decimals()) {
      if (isPadded(entry.lowerBounds().get(column.id()))
          || isPadded(entry.upperBounds().get(column.id()))) {
        filesByColumn.merge(column.name(), 1L, Long::sum);
      }
    }
  }

  /** As in "price in 3 files, tax in 1 file"; empty if no bound is padded. */
  String text() {
    return filesByColumn.entrySet().stream()
        .map(column -> column.getKey() + " in " + Quantities.count(column.getValue(), "file"))
        .collect(Collectors.joining(", "));
  }

  /**
   * Whether the first byte only repeats the sign of the second, which in two's complement adds
   * nothing.
   */
  private static boolean isPadded(@Nullable Bytes bound) {
    if (bound == null || bound.length() < 2) {
      return false;
    }
    ByteBuffer bytes = bound.buffer();
    return bytes.get(0) == bytes.get(1) >> 7;
  }
}
