package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.catalog.nessie.NessieCatalog;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides when a file that nothing refers to can be called an orphan. */
public final class Orphans {
  /** The age at which Iceberg's own cleanup takes a file. */
  private static final Duration GRACE = Duration.ofDays(3);

  private Orphans() {}

  public static boolean isYoung(Instant modified, Instant now) {
    return modified.plus(GRACE).isAfter(now);
  }

  /** As in "12 days" or "5 minutes". */
  public static String age(Instant modified, Instant now) {
    Duration age = Duration.between(modified, now);
    return age.toDays() > 0
        ? Quantities.count(age.toDays(), "day")
        : Quantities.count(Math.max(0, age.toMinutes()), "minute");
  }

  /** Why a list of orphans could name files that are in use. */
  public static Optional<String> doubt(CheckContext table, List<StoredFile> unreferenced) {
    Map<String, String> properties = table.metadata().properties();
    FindingCollector collector = table.collector();
    Set<String> missing =
        collector.filesFailing(Rule.MISSING_FILE).stream()
            .map(FileNames::of)
            .collect(Collectors.toSet());
    Map<String, Boolean> doubts = new LinkedHashMap<>();
    doubts.put(
        "the metadata file has an error",
        table.loaded().metadata().damage().isPresent()
            || collector.hasErrorIn(table.metadataFile().path()));
    doubts.put("a manifest list or manifest could not be read", !table.index().isComplete());
    doubts.put(
        "a snapshot has lost files that should be live", collector.hasFailed(Rule.LOST_FILES));
    doubts.put(
        "a missing file seems to be there under another path",
        unreferenced.stream().anyMatch(file -> missing.contains(FileNames.of(file.path()))));
    doubts.put("another table shares the location", collector.hasFailed(Rule.SHARED_LOCATION));
    doubts.put(
        "the open metadata file may not be the current one",
        collector.hasFailed(Rule.STALE_POINTER) || collector.hasFailed(Rule.FORKED_METADATA));
    doubts.put(
        "other Nessie references may use the files",
        table.loaded().source().catalog() instanceof NessieCatalog
            || properties.keySet().stream().anyMatch(key -> key.startsWith("nessie.")));
    doubts.put(
        "gc.enabled is false, so other tables may use the files",
        "false".equalsIgnoreCase(properties.get("gc.enabled")));
    return doubts.entrySet().stream()
        .filter(Map.Entry::getValue)
        .findFirst()
        .map(doubt -> "No list of orphans can be trusted: " + doubt.getKey() + ".");
  }
}
