package dev.icekeel.diagnose.layout;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.work.Progress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lowest and highest bound of each column over many data files. */
public final class ColumnRanges {
  private static final int MOST_MANIFESTS = 1_000;
  private static final long MOST_BOUNDS = 10_000_000;

  private final Map<Integer, Range> ranges = new HashMap<>();

  ColumnRanges() {}

  /** Over every live data file; empty if the table is too large to read unasked, or is damaged. */
  public static Optional<ColumnRanges> ofTable(TableState state, Progress progress) {
    try {
      ManifestWalk walk = ManifestWalk.of(state, progress, Damage::refuse);
      ManifestWalk data = walk.only(ManifestFile.Content.DATA);
      long files = data.listed().stream().mapToLong(each -> each.files().live().orElse(0)).sum();
      if (walk.listed().size() > MOST_MANIFESTS
          || files * state.schema().columns().size() > MOST_BOUNDS) {
        return Optional.empty();
      }
      return Optional.of(over(data.liveEntries(), progress));
    } catch (DamagedFileException _) {
      return Optional.empty();
    }
  }

  public static ColumnRanges ofManifest(Manifest manifest, Progress progress) {
    return over(manifest.liveEntries(), progress);
  }

  private static ColumnRanges over(Stream<ManifestEntry> entries, Progress progress) {
    var all = new ColumnRanges();
    entries.forEach(
        entry -> {
          progress.checkCancelled();
          all.add(entry);
        });
    return all;
  }

  public Optional<Range> of(int fieldId) {
    return Optional.ofNullable(ranges.get(fieldId));
  }

  /** Widens a column's range by one file's bounds, and says whether they were usable. */
  boolean add(Column column, @Nullable Bytes lower, @Nullable Bytes upper) {
    Optional<Range> range =
        Range.decode(column.type(), Optional.ofNullable(lower), Optional.ofNullable(upper))
            .ifClosed();
    range.ifPresent(closed -> ranges.merge(column.id(), closed, Range::span));
    return range.isPresent();
  }

  private void add(ManifestEntry entry) {
    Schemas schemas = entry.manifest().schemas();
    Map<Integer, Bytes> lowers = entry.file().lowerBounds().orElse(Map.of());
    Map<Integer, Bytes> uppers = entry.file().upperBounds().orElse(Map.of());
    lowers.forEach(
        (id, lower) -> schemas.column(id).ifPresent(column -> add(column, lower, uppers.get(id))));
  }
}
