package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.ManifestTotals;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.value.Quantities;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Writers carry totals from parent to child, so only the commit where one goes astray is named. */
final class WrongSummary extends Check implements CheckStage.OnInventory {
  WrongSummary() {
    super(Rule.WRONG_SUMMARY);
  }

  @Override
  public void inventory(CheckContext table, HistoryIndex inventory) {
    Map<String, long[]> totals = new LinkedHashMap<>();
    totals.put("total-records", inventory.sums(tally -> tally.liveRows(FileContent.DATA)));
    totals.put("total-data-files", inventory.sums(tally -> tally.liveFiles(FileContent.DATA)));
    totals.put(
        "total-delete-files",
        inventory.sums(tally -> tally.liveFiles() - tally.liveFiles(FileContent.DATA)));
    totals.put(
        "total-position-deletes",
        inventory.sums(tally -> tally.liveRows(FileContent.POSITION_DELETES)));
    totals.put(
        "total-equality-deletes",
        inventory.sums(tally -> tally.liveRows(FileContent.EQUALITY_DELETES)));
    totals.put("total-files-size", inventory.sums(ManifestTotals::liveBytes));
    for (Snapshot snapshot : table.lineage().all()) {
      if (!inventory.isComplete(snapshot)) {
        continue;
      }
      Optional<Snapshot> parent = table.lineage().parentOf(snapshot).filter(inventory::isComplete);
      List<String> wrong = new ArrayList<>();
      totals.forEach(
          (key, found) -> {
            long drift = drift(table, snapshot, key, found);
            if (drift != 0
                && drift != parent.map(each -> drift(table, each, key, found)).orElse(0L)) {
              wrong.add(describe(snapshot, key, found[table.lineage().positionOf(snapshot)]));
            }
          });
      if (snapshot.operation().equals(Optional.of("append")) && parent.isPresent()) {
        Map.of("added-records", "total-records", "added-data-files", "total-data-files")
            .entrySet()
            .stream()
            .sorted(Map.Entry.comparingByKey())
            .forEach(
                pair -> {
                  long[] found = Objects.requireNonNull(totals.get(pair.getValue()));
                  long growth =
                      found[table.lineage().positionOf(snapshot)]
                          - found[table.lineage().positionOf(parent.get())];
                  if (snapshot.counter(pair.getKey()).orElse(growth) != growth) {
                    wrong.add(describe(snapshot, pair.getKey(), growth));
                  }
                });
      }
      if (!wrong.isEmpty()) {
        table
            .fault(this)
            .since(snapshot)
            .says("In the summary of snapshot {}, {}.", snapshot.id(), String.join("; ", wrong))
            .repair(
                repairs ->
                    repairs
                        .editMetadata(
                            "correct the totals of the current snapshot, which later commits build on")
                        .after("Turn off counts from the summary in engines that have them."))
            .unless(
                Rule.DUPLICATE_FILE,
                Rule.WRONG_RECORD_COUNT,
                Rule.LOST_FILES,
                Rule.REMOVED_FILE_STILL_LIVE,
                Rule.DUPLICATE_DELETION_VECTOR,
                Rule.SNAPSHOT_CYCLE,
                Rule.WRONG_FILE_SIZE)
            .warning();
      }
    }
  }

  private static long drift(CheckContext table, Snapshot snapshot, String key, long[] found) {
    long real = found[table.lineage().positionOf(snapshot)];
    return snapshot.counter(key).orElse(real) - real;
  }

  private static String describe(Snapshot snapshot, String key, long found) {
    return key
        + " is "
        + Quantities.count(snapshot.counter(key).orElseThrow())
        + " where the manifests give "
        + Quantities.count(found);
  }
}
