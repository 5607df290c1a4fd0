package dev.icekeel.diagnose.layout;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot's data files record of one column. Whatever is empty is unknown.
 *
 * @param rangeIsComplete false if some file may hold values outside the range
 */
public record ColumnTotals(
    Column column,
    Optional<Sum> bytes,
    Optional<Sum> nulls,
    Optional<Range> range,
    boolean rangeIsComplete,
    Optional<DistinctValues> distinct) {
  /** A total, which is only a least value if some files do not record their part. */
  public record Sum(long value, boolean isComplete) {}

  /** One for each column that holds values, in the schema's order. Damage makes all incomplete. */
  public static List<ColumnTotals> of(TableState state, Progress progress) {
    List<Damage> damage = new ArrayList<>();
    var builder = new Builder(state);
    ManifestWalk.of(state, progress, damage::add)
        .only(ManifestFile.Content.DATA)
        .liveEntries()
        .forEach(
            entry -> {
              progress.checkCancelled();
              builder.add(entry.file());
            });
    return builder.build(DistinctValues.byColumn(state), damage.isEmpty());
  }

  /** A sum over the files that record their part. */
  private static final class Counter {
    private long value;
    private long files;

    void add(@Nullable Long count) {
      if (count != null && count >= 0) {
        value += count;
        files++;
      }
    }

    Optional<Sum> sum(long expectedFiles) {
      return files == 0 ? Optional.empty() : Optional.of(new Sum(value, files == expectedFiles));
    }
  }

  private static final class Counters {
    private final Column column;
    private final Counter bytes = new Counter();
    private final Counter nulls = new Counter();
    private long filesWithinRange;

    Counters(Column column) {
      this.column = column;
    }
  }

  private static final class Builder {
    private final List<Counters> columns;
    private final ColumnRanges ranges = new ColumnRanges();
    private long files;

    Builder(TableState state) {
      columns =
          Column.allOf(state.schema()).stream().filter(Column::isLeaf).map(Counters::new).toList();
    }

    void add(ContentFile file) {
      Map<Integer, Long> sizes = file.counts(Metric.SIZE).orElse(Map.of());
      Map<Integer, Long> values = file.counts(Metric.VALUES).orElse(Map.of());
      Map<Integer, Long> nulls = file.counts(Metric.NULLS).orElse(Map.of());
      Map<Integer, Bytes> lower = file.lowerBounds().orElse(Map.of());
      Map<Integer, Bytes> upper = file.upperBounds().orElse(Map.of());
      files++;
      for (Counters counters : columns) {
        Integer id = counters.column.id();
        Long nullCount = nulls.get(id);
        counters.bytes.add(sizes.get(id));
        counters.nulls.add(nullCount);
        boolean hasBounds = ranges.add(counters.column, lower.get(id), upper.get(id));
        if (hasBounds || (nullCount != null && nullCount.equals(values.get(id)))) {
          counters.filesWithinRange++;
        }
      }
    }

    List<ColumnTotals> build(Map<Integer, DistinctValues> distinct, boolean allFilesRead) {
      // What could not be read counts as one more file without statistics.
      long expected = allFilesRead ? files : files + 1;
      List<ColumnTotals> totals = new ArrayList<>();
      for (Counters counters : columns) {
        int id = counters.column.id();
        totals.add(
            new ColumnTotals(
                counters.column,
                counters.bytes.sum(expected),
                counters.nulls.sum(expected),
                ranges.of(id),
                counters.filesWithinRange == expected,
                Optional.ofNullable(distinct.get(id))));
      }
      return List.copyOf(totals);
    }
  }
}
