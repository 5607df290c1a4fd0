package dev.icekeel.repair.change;

import dev.icekeel.table.Table;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that an option writes. What was recorded wrongly or lost is mended in the snapshots that have
 * it, under their own ids, so history stays readable. What changes the table's files is a new
 * commit.
 *
 * @param table from which unchanged entries are read
 * @param metadata corrected, but still naming the old manifest lists
 * @param manifests by the path of the manifest that each replaces in every snapshot
 * @param lists by snapshot id, the manifests of each snapshot that needs a new list
 * @param expired the snapshots to remove from the metadata
 */
public record RepairDraft(
    Table table,
    MetadataDocument metadata,
    String branch,
    Map<String, DraftManifest> manifests,
    Map<Long, List<ManifestFile>> lists,
    Optional<NewCommit> commit,
    Set<Long> expired) {}
