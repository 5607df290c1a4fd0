package dev.icekeel.diagnose.layout;

import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.work.Progress;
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

  /** One for each column that holds values, in the schema's order. */
  public static List<ColumnTotals> of(TableState state, Progress progress) {
    List<Tally> tallies =
        Column.allOf(state.schema()).stream().filter(Column::isLeaf).map(Tally::new).toList();
    long[] files = {0};
    List<Damage> damage =
        LiveFiles.walkData(
            state,
            progress,
            (_, entry) -> {
              var recorded = Recorded.of(entry.file());
              tallies.forEach(tally -> tally.add(recorded));
              files[0]++;
            });
    // Files that could not be read are files without statistics.
    long expected = files[0] + damage.size();
    Map<Integer, DistinctValues> distinct = DistinctValues.byColumn(state);
    return tallies.stream()
        .map(
            tally ->
                new ColumnTotals(
                    tally.column,
                    tally.bytes.sum(expected),
                    tally.nulls.sum(expected),
                    tally.range,
                    tally.bounded == expected,
                    Optional.ofNullable(distinct.get(tally.column.id()))))
        .toList();
  }

  private record Recorded(
      Map<Integer, Long> sizes,
      Map<Integer, Long> values,
      Map<Integer, Long> nulls,
      Map<Integer, Bytes> lower,
      Map<Integer, Bytes> upper) {
    static Recorded of(ContentFile file) {
      return new Recorded(
          file.counts(Metric.SIZE).orElse(Map.of()),
          file.counts(Metric.VALUES).orElse(Map.of()),
          file.counts(Metric.NULLS).orElse(Map.of()),
          file.lowerBounds().orElse(Map.of()),
          file.upperBounds().orElse(Map.of()));
    }
  }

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

  private static final class Tally {
    private final Column column;
    private final Counter bytes = new Counter();
    private final Counter nulls = new Counter();
    private Optional<Range> range = Optional.empty();
    private long bounded;

    Tally(Column column) {
      this.column = column;
    }

    void add(Recorded file) {
      Integer id = column.id();
      Long nullCount = file.nulls().get(id);
      bytes.add(file.sizes().get(id));
      nulls.add(nullCount);
      Optional<Range> own =
          Range.decode(
                  column.type(),
                  Optional.ofNullable(file.lower().get(id)),
                  Optional.ofNullable(file.upper().get(id)))
              .ifClosed();
      if (own.isPresent()) {
        range = Optional.of(range.map(own.get()::span).orElse(own.get()));
      }
      if (own.isPresent() || (nullCount != null && nullCount.equals(file.values().get(id)))) {
        bounded++;
      }
    }
  }
}
