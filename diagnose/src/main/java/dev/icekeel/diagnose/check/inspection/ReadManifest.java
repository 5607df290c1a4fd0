package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.index.KnownManifest;
import dev.icekeel.diagnose.index.ManifestTotals;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.Partition;
import java.util.Set;

/**
 * A manifest that was read to its end.
 *
 * @param partitions those of its live entries
 */
public record ReadManifest(
    KnownManifest known, Manifest content, ManifestTotals totals, Set<Partition> partitions) {}
