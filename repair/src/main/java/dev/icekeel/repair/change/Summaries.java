package dev.icekeel.repair.change;

import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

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

  /**
   * The summary of a commit whose own is lost. A compaction cannot be told from an overwrite, and
   * is called one, so that no stream takes it for new rows or skips a change.
   *
   * @param own the manifests that the commit wrote
   */
  public static Map<String, String> ofCommit(List<ManifestFile> own, List<ManifestFile> all) {
    long added = sum(own, ManifestFile.Content.DATA, manifest -> manifest.files().added());
    long removed = sum(own, ManifestFile.Content.DATA, manifest -> manifest.files().deleted());
    long deletes = sum(own, ManifestFile.Content.DELETES, manifest -> manifest.files().added());
    String operation;
    if (removed + deletes == 0) {
      operation = added > 0 ? "append" : "replace";
    } else {
      operation = added > 0 ? "overwrite" : "delete";
    }
    Map<String, Long> counters = new LinkedHashMap<>();
    counters.put("added-data-files", added);
    counters.put("deleted-data-files", removed);
    counters.put("added-delete-files", deletes);
    counters.put(
        "added-records", sum(own, ManifestFile.Content.DATA, manifest -> manifest.rows().added()));
    counters.put(
        "deleted-records",
        sum(own, ManifestFile.Content.DATA, manifest -> manifest.rows().deleted()));
    counters.values().removeIf(count -> count == 0);
    Map<String, String> summary = of(operation, all);
    counters.forEach((key, count) -> summary.put(key, count.toString()));
    return summary;
  }

  /** Adds up one count of the manifests of a kind. */
  public static long sum(
      List<ManifestFile> manifests,
      ManifestFile.Content content,
      Function<ManifestFile, OptionalLong> count) {
    return manifests.stream()
        .filter(manifest -> manifest.content() == content)
        .mapToLong(manifest -> count.apply(manifest).orElse(0))
        .sum();
  }
}
