package dev.icekeel.repair.change;

import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes the summary of a snapshot from its manifest list. */
public final class Summaries {
  private Summaries() {}

  /** The operation, and the totals that the list gives. The caller may add more. */
  public static Map<String, String> of(String operation, List<ManifestFile> manifests) {
    var list = new ManifestList(manifests, Map.of(), List.of(), false);
    Map<String, String> summary = new LinkedHashMap<>();
    summary.put("operation", operation);
    list.liveRows(ManifestFile.Content.DATA)
        .ifPresent(rows -> summary.put("total-records", Long.toString(rows)));
    list.liveFiles(ManifestFile.Content.DATA)
        .ifPresent(files -> summary.put("total-data-files", Long.toString(files)));
    list.liveFiles(ManifestFile.Content.DELETES)
        .ifPresent(files -> summary.put("total-delete-files", Long.toString(files)));
    return summary;
  }
}
