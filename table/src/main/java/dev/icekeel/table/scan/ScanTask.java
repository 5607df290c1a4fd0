package dev.icekeel.table.scan;

import dev.icekeel.table.manifest.ManifestEntry;
import java.util.List;

/** A data file to read, and the delete files that apply to it. */
public record ScanTask(ManifestEntry data, ApplyingDeletes deletes) {
  public ScanTask(ManifestEntry data, List<ManifestEntry> deletes) {
    this(data, ApplyingDeletes.copyOf(deletes));
  }
}
