package dev.icekeel.repair.change;

import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A snapshot to add on top of a branch, where a repair changes which files the table has.
 *
 * @param kept the parent's manifests that stay as they are
 * @param replaced the parent's manifests that change, each with its new entries
 * @param restored files from history, which come back with their sequence numbers and row ids
 * @param removed the files that leave, as far as a manifest names them
 * @param dropped the lost manifests that leave, with all their files
 * @param sizeChange in bytes; empty if a lost manifest hides it
 * @param positionDeletes how many the table has afterwards, like the equality deletes
 */
public record NewCommit(
    Snapshot parent,
    String operation,
    List<ManifestFile> kept,
    Map<ManifestFile, DraftManifest> replaced,
    List<DraftEntry> restored,
    List<NewDeletes> deletes,
    List<DraftFile> removed,
    List<ManifestFile> dropped,
    OptionalLong sizeChange,
    long positionDeletes,
    long equalityDeletes) {}
