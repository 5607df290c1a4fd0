package dev.icekeel.diagnose.explore;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.work.Progress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The lowest and highest bound of each column over many data files, for drawing one file's share.
 */
public final class ColumnRanges {
  private static final int MOST_MANIFESTS = 1_000;
  private static final long MOST_BOUNDS = 10_000_000;

  private final Map<Integer, Range> ranges = new HashMap<>();
  private final Schemas schemas;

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
        ManifestWalk.over(state.table(), data, progress, _ -> {})
            .manifests()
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
              add(entry.file());
            });
  }

  private void add(ContentFile file) {
    Map<Integer, Bytes> uppers = file.upperBounds().orElse(Map.of());
    file.lowerBounds().orElse(Map.of()).forEach((id, lower) -> add(id, lower, uppers.get(id)));
  }

  private void add(int fieldId, Bytes lower, @Nullable Bytes upper) {
    schemas
        .column(fieldId)
        .flatMap(
            column ->
                Range.decode(column.type(), Optional.of(lower), Optional.ofNullable(upper))
                    .ifClosed())
        .ifPresent(range -> ranges.merge(fieldId, range, Range::span));
  }
}
