package dev.icekeel.query.scan;

import dev.icekeel.table.Table;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.scan.ScanTask;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** What a scan will download, on the manifests' word. */
final class DownloadEstimate {
  private DownloadEstimate() {}

  static long of(Table table, List<ScanTask> tasks, Set<Integer> neededIds, OptionalLong limit) {
    if (tasks.isEmpty() || table.storage().isLocal(tasks.getFirst().data().file().path())) {
      return 0;
    }
    return tasks.stream()
        .takeWhile(task -> limit.isEmpty() || hasEqualityDeletes(task))
        .mapToLong(task -> Math.max(0, bytes(task.data().file(), neededIds)))
        .sum();
  }

  /** Such a file is read whole even under a limit. */
  private static boolean hasEqualityDeletes(ScanTask task) {
    return task.deletes().stream()
        .anyMatch(delete -> delete.file().content() == FileContent.EQUALITY_DELETES);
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
