package dev.icekeel.query.scan;

import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.table.Table;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.scan.ApplyingDeletes;
import dev.icekeel.table.scan.ScanTask;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a scan will download, on the manifests' word. */
final class DownloadEstimate {
  private DownloadEstimate() {}

  static long of(Table table, List<ScanTask> tasks, ScanRequest request) {
    if (!areRemote(table, tasks)) {
      return 0;
    }
    Set<Integer> neededIds = new HashSet<>(request.neededIds());
    for (ManifestEntry delete : ApplyingDeletes.union(tasks.stream().map(ScanTask::deletes))) {
      if (delete.content() == FileContent.EQUALITY_DELETES) {
        delete.file().equalityIds().ifPresent(neededIds::addAll);
      }
    }
    // A file with equality deletes is read whole even under a limit.
    return tasks.stream()
        .takeWhile(task -> request.limit().isEmpty() || task.deletes().hasEqualityDeletes())
        .mapToLong(task -> Math.max(0, bytes(task.data().file(), neededIds)))
        .sum();
  }

  static boolean areRemote(Table table, List<ScanTask> tasks) {
    return !tasks.isEmpty() && !table.storage().isLocal(tasks.getFirst().data().path());
  }

  private static long bytes(ContentFile file, Set<Integer> neededIds) {
    if (file.format().equals("AVRO")) {
      return file.sizeInBytes();
    }
    Map<Integer, Long> sizes = file.counts(Metric.SIZE).orElse(Map.of());
    return sizes.isEmpty() && !neededIds.isEmpty()
        ? file.sizeInBytes()
        : neededIds.stream().mapToLong(id -> sizes.getOrDefault(id, 0L)).sum();
  }
}
