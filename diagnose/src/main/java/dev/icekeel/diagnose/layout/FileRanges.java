package dev.icekeel.diagnose.layout;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * Each data file's range of one column, in order of lower bound.
 *
 * @param bands one for each file or, if there are too many to draw, for each run of neighbours
 * @param deepestOverlap the most files whose ranges hold any one value
 * @param damage why files may be missing from the bands and counts
 */
public record FileRanges(
    List<Band> bands,
    int withBounds,
    int deepestOverlap,
    int withoutBounds,
    FileSelection filesWithoutBounds,
    List<Damage> damage) {
  static final int MOST_BANDS = 100;

  /**
   * One file, or several.
   *
   * @param typical the range of the file with the median upper bound
   * @param fileName known where every band is one file
   */
  public record Band(
      Range whole, Range typical, int count, Optional<String> fileName, FileSelection files) {}

  private record Bar(long key, Range range, Optional<String> fileName) {}

  public static FileRanges of(TableState state, Column column, Progress progress) {
    return of(state, column, MOST_BANDS, progress);
  }

  static FileRanges of(TableState state, Column column, int mostBands, Progress progress) {
    List<Damage> damage = new ArrayList<>();
    ManifestWalk walk =
        ManifestWalk.of(state, progress, damage::add).only(ManifestFile.Content.DATA);
    ToLongFunction<ManifestEntry> keys = FileSelection.keysOf(walk);
    List<Bar> bars = new ArrayList<>();
    LongStream.Builder without = LongStream.builder();
    Iterator<ManifestEntry> entries = walk.liveEntries().iterator();
    while (entries.hasNext()) {
      ManifestEntry entry = entries.next();
      ContentFile file = entry.file();
      Optional<Range> range =
          Range.decode(column.type(), file.lowerBound(column.id()), file.upperBound(column.id()))
              .ifClosed();
      if (range.isEmpty()) {
        without.add(keys.applyAsLong(entry));
        continue;
      }
      Optional<String> name =
          bars.size() < mostBands ? Optional.of(FileNames.of(file.path())) : Optional.empty();
      bars.add(new Bar(keys.applyAsLong(entry), range.get(), name));
    }
    progress.report("Sorting ranges", 0, 0);
    bars.sort(
        Comparator.comparing((Bar bar) -> bar.range().least(), SqlOrder::compare)
            .thenComparing(bar -> bar.range().greatest(), SqlOrder::compare));
    progress.checkCancelled();
    long[] keysWithout = without.build().toArray();
    return new FileRanges(
        bands(bars, mostBands),
        bars.size(),
        deepestOverlap(bars),
        keysWithout.length,
        FileSelection.ofKeys(Arrays.stream(keysWithout)),
        List.copyOf(damage));
  }

  private static List<Band> bands(List<Bar> bars, int most) {
    int count = Math.min(most, bars.size());
    List<Band> bands = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      int from = (int) (i * bars.size() / count);
      int to = (int) ((i + 1) * bars.size() / count);
      bands.add(band(bars.subList(from, to)));
    }
    return List.copyOf(bands);
  }

  private static Band band(List<Bar> bars) {
    List<Range> byUpper =
        bars.stream()
            .map(Bar::range)
            .sorted(Comparator.comparing(Range::greatest, SqlOrder::compare))
            .toList();
    return new Band(
        Range.between(bars.getFirst().range().least(), byUpper.getLast().greatest()),
        byUpper.get(byUpper.size() / 2),
        bars.size(),
        bars.getFirst().fileName().filter(_ -> bars.size() == 1),
        FileSelection.ofKeys(bars.stream().mapToLong(Bar::key)));
  }

  private static int deepestOverlap(List<Bar> byLower) {
    PriorityQueue<Value> open = new PriorityQueue<>(SqlOrder::compare);
    int deepest = 0;
    for (Bar bar : byLower) {
      while (!open.isEmpty() && SqlOrder.compare(open.element(), bar.range().least()) < 0) {
        open.remove();
      }
      open.add(bar.range().greatest());
      deepest = Math.max(deepest, open.size());
    }
    return deepest;
  }
}
