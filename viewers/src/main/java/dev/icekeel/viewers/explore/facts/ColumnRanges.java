package dev.icekeel.viewers.explore.facts;

import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The lowest and highest bound of each column over many data files, for drawing one file's share.
 */
public final class ColumnRanges {
  private static final int MOST_MANIFESTS = 1_000;
  private static final long MOST_BOUNDS = 10_000_000;

  private final Map<Integer, Range> ranges = new HashMap<>();
  private final Schemas schemas;

  public record Range(Value lower, Value upper) {
    /** Where a value lies between the ends, from 0 to 1; NaN where that cannot be drawn. */
    public double fractionOf(Value value) {
      if (SqlOrder.compare(value, lower) <= 0) {
        return 0;
      }
      if (SqlOrder.compare(value, upper) >= 0) {
        return 1;
      }
      double from = SqlOrder.magnitude(lower);
      return Math.clamp(
          (SqlOrder.magnitude(value) - from) / (SqlOrder.magnitude(upper) - from), 0, 1);
    }

    /** Empty unless both bounds decode, have an order and are in that order. */
    public static Optional<Range> of(Optional<Bound> lower, Optional<Bound> upper) {
      return lower
          .flatMap(Bound::decoded)
          .flatMap(
              low ->
                  upper
                      .flatMap(Bound::decoded)
                      .filter(
                          high ->
                              SqlOrder.comparable(low, high)
                                  && SqlOrder.compare(low, high) <= 0
                                  && !SqlOrder.isNaN(high))
                      .map(high -> new Range(low, high)));
    }

    private Range union(Range other) {
      return new Range(
          SqlOrder.compare(lower, other.lower) <= 0 ? lower : other.lower,
          SqlOrder.compare(upper, other.upper) >= 0 ? upper : other.upper);
    }
  }

  private ColumnRanges(Schemas schemas) {
    this.schemas = schemas;
  }

  /** Over every live data file; empty if the table is too large to read unasked, or is damaged. */
  public static Optional<ColumnRanges> ofTable(TableState state, Progress progress) {
    if (!(state.manifestList() instanceof Reading.Whole<ManifestList>(ManifestList list))
        || list.manifests().size() > MOST_MANIFESTS
        || list.liveFiles(ManifestFile.Content.DATA).orElse(0) * state.schema().columns().size()
            > MOST_BOUNDS) {
      return Optional.empty();
    }
    var all = new ColumnRanges(state.table().metadata().schemas());
    List<ManifestFile> data =
        list.manifests().stream()
            .filter(manifest -> manifest.content() == ManifestFile.Content.DATA)
            .toList();
    boolean whole =
        state
            .table()
            .manifests(data, progress)
            .allMatch(
                manifest -> {
                  manifest.reading().decoded().ifPresent(decoded -> all.add(decoded, progress));
                  return manifest.reading().damage().isEmpty();
                });
    return whole ? Optional.of(all) : Optional.empty();
  }

  public static ColumnRanges ofManifest(Manifest manifest, Progress progress) {
    var all = new ColumnRanges(manifest.schemas());
    all.add(manifest, progress);
    return all;
  }

  public Optional<Range> of(int fieldId) {
    return Optional.ofNullable(ranges.get(fieldId));
  }

  private void add(Manifest manifest, Progress progress) {
    manifest
        .liveEntries()
        .forEach(
            entry -> {
              progress.checkCancelled();
              Map<Integer, Bytes> uppers = entry.file().upperBounds().orElse(Map.of());
              entry
                  .file()
                  .lowerBounds()
                  .orElse(Map.of())
                  .forEach(
                      (id, lower) ->
                          schemas
                              .column(id)
                              .map(Column::type)
                              .flatMap(
                                  type ->
                                      Range.of(
                                          Optional.of(Bound.decode(type, lower)),
                                          Optional.ofNullable(uppers.get(id))
                                              .map(upper -> Bound.decode(type, upper))))
                              .ifPresent(range -> ranges.merge(id, range, Range::union)));
            });
  }
}
