package dev.icekeel.table.scan;

import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ManifestEntry;
import java.util.List;

/**
 * A data file that an engine skips, but that is worth verifying.
 *
 * @param doubted whether there is reason to doubt what rules it out; if not, it is on this machine
 *     and one of few
 * @param deletes those that apply, should it hold a match after all
 */
public record SkippedFile(
    ManifestEntry entry, boolean doubted, Reading<List<ManifestEntry>> deletes) {}
