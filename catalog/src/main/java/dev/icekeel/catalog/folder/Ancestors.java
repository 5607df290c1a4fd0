package dev.icekeel.catalog.folder;

import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.MetadataLogEntry;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells which versions of one table are the past of another, by their metadata logs. */
final class Ancestors {
  private Ancestors() {}

  /** Reads only the files that no log has named yet, since each log names about a hundred. */
  static Set<MetadataVersion> among(List<MetadataVersion> versions, Progress progress) {
    List<MetadataVersion> latestFirst = new ArrayList<>(versions);
    latestFirst.sort(Comparator.comparingLong(version -> -version.lastUpdatedMillis().orElse(-1)));
    Set<String> named = new HashSet<>();
    Map<String, Long> logStarts = new HashMap<>();
    for (MetadataVersion version : latestFirst) {
      progress.checkCancelled();
      if (named.contains(version.name())) {
        continue;
      }
      List<MetadataLogEntry> log =
          MetadataParser.read(version.file())
              .decoded()
              .map(TableMetadata::metadataLog)
              .orElse(List.of());
      for (MetadataLogEntry entry : log) {
        String name = FileNames.of(entry.file());
        if (!name.equals(version.name())) {
          named.add(name);
          logStarts.merge(version.name(), entry.writtenAt().toEpochMilli(), Math::min);
        }
      }
    }
    // Writers trim the log, so a file from before its first entry is past too.
    logStarts.keySet().removeAll(named);
    long logStart = logStarts.values().stream().max(Long::compare).orElse(Long.MIN_VALUE);
    return versions.stream()
        .filter(
            version ->
                named.contains(version.name())
                    || version.lastUpdatedMillis().orElse(Long.MAX_VALUE) < logStart)
        .collect(Collectors.toSet());
  }
}
