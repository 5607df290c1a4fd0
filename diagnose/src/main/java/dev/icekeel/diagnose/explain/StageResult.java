package dev.icekeel.diagnose.explain;

import java.util.OptionalLong;

/**
 * What is left to read after a stage.
 *
 * @param manifests those with a file left
 * @param rowGroups by split offsets until footers are read; empty where a file records none
 * @param rows before deletes
 */
public record StageResult(
    PruningStage stage,
    long manifests,
    long files,
    OptionalLong rowGroups,
    long rows,
    long bytes) {}
