package dev.icekeel.table.scan;

import dev.icekeel.table.FalseStatistics;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges the manifests and files of one scan as an engine would, and picks out those of the skipped
 * ones that are worth verifying: the doubted ones, and the local ones if they are few.
 */
public final class Skipping {
  private final Table table;
  private final Pruner pruner;
  private final FalseStatistics known;
  private final boolean opensSkippedManifests;
  private final Set<String> local = new HashSet<>();
  private boolean areFew = true;
  private @Nullable ManifestFile lastManifest;
  private boolean keepsLastManifest;

  /** Takes all the data manifests that the scan could read. */
  public Skipping(Table table, Pruner pruner, List<ManifestFile> manifests) {
    this.table = table;
    this.pruner = pruner;
    this.known = table.falseStatistics();
    List<ManifestFile> skipped = manifests.stream().filter(manifest -> !keeps(manifest)).toList();
    // A file whose partition is false may be listed in any manifest.
    this.opensSkippedManifests = !known.isEmpty() || CheapReading.allowsManifests(table, skipped);
  }

  /** Whether an engine reads the manifest. */
  public boolean keeps(ManifestFile manifest) {
    return pruner.judge(manifest).mayMatch();
  }

  /** Whether Icekeel does. */
  public boolean opens(ManifestFile manifest) {
    return opensSkippedManifests || keeps(manifest);
  }

  /** Whether an engine reads the file. */
  @SuppressWarnings("ReferenceEquality") // It only saves judging a manifest again for each file.
  public boolean keeps(ContentFile file) {
    if (file.listedIn() != lastManifest) {
      lastManifest = file.listedIn();
      keepsLastManifest = keeps(file.listedIn());
    }
    return keepsLastManifest && pruner.judge(file).mayMatch();
  }

  /** Counts a file that an engine skips, and says whether to hold on to it for {@link #choose}. */
  public boolean noteSkipped(ContentFile file) {
    if (areFew && CheapReading.isLocal(table, file.path())) {
      local.add(file.path());
      areFew = local.size() <= CheapReading.FILES;
    } else {
      areFew = false;
    }
    return areFew || isDoubted(file);
  }

  /** After the walk, those of the files that were held on to that are worth verifying. */
  public List<SkippedFile> choose(
      List<ManifestEntry> held, Function<ManifestEntry, Reading<List<ManifestEntry>>> deletes) {
    List<SkippedFile> chosen = new ArrayList<>();
    for (ManifestEntry entry : held) {
      boolean doubted = isDoubted(entry.file());
      if (doubted || areFew) {
        chosen.add(new SkippedFile(entry, doubted, deletes.apply(entry)));
      }
    }
    return List.copyOf(chosen);
  }

  /** Whether the metadata alone gives reason to doubt what rules a skipped file out. */
  public boolean isDoubted(ContentFile file) {
    Verdict own = pruner.judge(file);
    // If the file's own verdict keeps it, its partition contradicts the manifest's summary.
    if (own.mayMatch() || (!known.isEmpty() && known.areIn(file.path()))) {
      return true;
    }
    for (Column column : pruner.columns()) {
      Range bounds = Claims.bounds(file, column);
      long nulls = column.depth() == 0 ? file.count(Metric.NULLS, column.id()).orElse(0) : 0;
      boolean isByStatistics = own.reason() != Verdict.Reason.PARTITION;
      if (Claims.contradictPartition(file, column, bounds, nulls)
          || (isByStatistics
              && (Claims.isOrderedWrongly(bounds) || Claims.areCountedImpossibly(file, column)))) {
        return true;
      }
    }
    return false;
  }
}
