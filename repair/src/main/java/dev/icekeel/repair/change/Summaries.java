package dev.icekeel.repair.change;

import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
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
   * The summary of a commit whose own is lost.
   *
   * @param own the manifests that the commit wrote
   * @param isCompaction asked only of a commit that both adds and removes data files
   */
  public static Map<String, String> ofCommit(
      List<ManifestFile> own, List<ManifestFile> all, BooleanSupplier isCompaction) {
    long added = sum(own, ManifestFile.Content.DATA, manifest -> manifest.files().added());
    long removed = sum(own, ManifestFile.Content.DATA, manifest -> manifest.files().deleted());
    long deletes = sum(own, ManifestFile.Content.DELETES, manifest -> manifest.files().added());
    String operation;
    if (removed + deletes == 0) {
      operation = added > 0 ? "append" : "replace";
    } else if (added > 0 && deletes == 0 && isCompaction.getAsBoolean()) {
      operation = "replace";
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

  /**
   * The counters of what a repair's commit adds and removes. Those that are zero are left out, as
   * Iceberg does.
   */
  public static Map<String, String> ofChanges(NewCommit commit, List<DraftFile> newDeletes) {
    Map<String, Long> counters = new TreeMap<>();
    commit.restored().forEach(entry -> count(entry.file(), "added", "added", counters));
    newDeletes.forEach(file -> count(file, "added", "added", counters));
    commit.removed().forEach(file -> count(file, "deleted", "removed", counters));
    List<ManifestFile> dropped = commit.dropped();
    counters.merge(
        "deleted-data-files",
        sum(dropped, ManifestFile.Content.DATA, manifest -> manifest.files().live()),
        Long::sum);
    counters.merge(
        "deleted-records",
        sum(dropped, ManifestFile.Content.DATA, manifest -> manifest.rows().live()),
        Long::sum);
    counters.merge(
        "removed-delete-files",
        sum(dropped, ManifestFile.Content.DELETES, manifest -> manifest.files().live()),
        Long::sum);
    if (!dropped.isEmpty()) {
      counters.remove("removed-files-size");
    }
    counters.values().removeIf(count -> count == 0);
    Map<String, String> summary = new LinkedHashMap<>();
    counters.forEach((key, count) -> summary.put(key, count.toString()));
    return summary;
  }

  /** Iceberg's counters say "deleted" of data files and their rows, and "removed" of all else. */
  private static void count(
      DraftFile file, String dataVerb, String otherVerb, Map<String, Long> counters) {
    counters.merge(otherVerb + "-files-size", file.countedSize(), Long::sum);
    if (file.content() == FileContent.DATA) {
      counters.merge(dataVerb + "-data-files", 1L, Long::sum);
      counters.merge(dataVerb + "-records", file.rows(), Long::sum);
    } else {
      String kind =
          file.content() == FileContent.EQUALITY_DELETES
              ? "-equality-deletes"
              : "-position-deletes";
      counters.merge(otherVerb + "-delete-files", 1L, Long::sum);
      counters.merge(otherVerb + kind, file.rows(), Long::sum);
    }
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
