package dev.icekeel.table.scan;

import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ColumnSummary;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Transform;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tests of whether what is recorded of one column of a file holds together. */
final class Claims {
  /** No writer cuts a bound to fewer bytes than this by default. */
  private static final int SHORTEST_CUT = 8;

  /** Rounding a cut upper bound up changes its last character, which takes up to four bytes. */
  private static final int ROUNDED_BYTES = 4;

  private Claims() {}

  static Range bounds(ContentFile file, Column column) {
    return Range.decode(column.type(), file.lowerBound(column.id()), file.upperBound(column.id()));
  }

  /** Iceberg Java compares UUIDs as signed numbers, so only a range of one value is safe. */
  static boolean isOrderedWrongly(Range range) {
    return !range.lower().equals(range.upper())
        && ends(range).stream().anyMatch(Value.Uuid.class::isInstance);
  }

  static boolean areCountedImpossibly(ContentFile file, Column column) {
    long rows = file.recordCount();
    int id = column.id();
    return areImpossible(
        column,
        rows,
        file.count(Metric.VALUES, id).orElse(rows),
        file.count(Metric.NULLS, id).orElse(0),
        file.count(Metric.NANS, id).orElse(0));
  }

  /**
   * Whether a column outside lists and maps cannot have these counts. A negative number of rows is
   * unknown.
   */
  static boolean areImpossible(Column column, long rows, long values, long nulls, long nans) {
    // Some writers leave the fields of a null struct out of the count.
    boolean fitsRows =
        rows < 0 || values == rows || (column.depth() > 0 && values >= 0 && values < rows);
    return !fitsRows || nulls < 0 || nans < 0 || (values >= 0 && nulls + nans > values);
  }

  /** Whether a footer's statistics of a column chunk contradict each other. */
  static boolean isImpossible(ColumnChunk chunk) {
    ColumnSummary summary = ColumnSummary.of(chunk);
    long nulls = summary.nulls().orElse(0);
    return new Range(summary.min(), summary.max()).isInverted()
        || nulls < 0
        || nulls > chunk.values()
        || (summary.isAllNull() && chunk.statistics().min().isPresent());
  }

  /** Whether the range or the nulls show a value that does not belong in the file's partition. */
  static boolean contradictPartition(ContentFile file, Column column, Range range, long nulls) {
    for (Partition.Item item : file.partition().items()) {
      Transform transform = item.field().transform();
      if (!item.field().hasSource(column.id())
          || transform.kind() == Transform.Kind.VOID
          || transform.kind() == Transform.Kind.UNKNOWN) {
        continue;
      }
      if (nulls > 0 && item.value().isPresent()) {
        return true;
      }
      for (Value value : ends(range)) {
        boolean mayBeCut = bytesOf(value).length > 0 && !range.lower().equals(range.upper());
        if (!mayBeCut && !transform.apply(column.type(), value).equals(item.value())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether two ranges cannot both be the range of the same values. */
  static boolean disagree(Range one, Range other) {
    return disagree(one.lower(), other.lower(), 0)
        || disagree(one.upper(), other.upper(), ROUNDED_BYTES);
  }

  private static boolean disagree(Optional<Value> one, Optional<Value> other, int roundedBytes) {
    if (one.isEmpty() || other.isEmpty() || !SqlOrder.comparable(one.get(), other.get())) {
      return false;
    }
    byte[] first = bytesOf(one.get());
    byte[] second = bytesOf(other.get());
    int shorter = Math.min(first.length, second.length);
    boolean isCut =
        shorter >= SHORTEST_CUT
            && first.length != second.length
            && Arrays.mismatch(first, second) >= shorter - roundedBytes;
    return !isCut && SqlOrder.compare(one.get(), other.get()) != 0;
  }

  private static List<Value> ends(Range range) {
    return Stream.concat(range.lower().stream(), range.upper().stream()).toList();
  }

  private static byte[] bytesOf(Value value) {
    return switch (value) {
      case Value.Text text -> text.value().getBytes(StandardCharsets.UTF_8);
      case Value.Binary binary -> binary.value().toArray();
      default -> new byte[0];
    };
  }
}
