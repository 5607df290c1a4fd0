package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.value.Quantities;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import org.apache.iceberg.TableProperties;

/** Finds partitions with many small files, and tables with many tiny partitions. */
final class SmallFiles extends Check implements CheckStage.OnIndex {
  private static final int FILES_WORTH_MERGING = 5;
  private static final int MANY_PARTITIONS = 1000;
  private static final long TINY_PARTITION_BYTES = 1 << 20;

  SmallFiles() {
    super(Rule.SMALL_FILES);
  }

  @Override
  public void indexed(CheckContext table, HistoryIndex index) {
    long target =
        table
            .metadata()
            .targetFileSize()
            .orElse(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    // Equal partitions are one object.
    IdentityHashMap<Partition, Totals> byPartition = new IdentityHashMap<>();
    List<Totals> small = new ArrayList<>();
    long allBytes = 0;
    for (KnownFile file : index.selectedData()) {
      Totals totals = byPartition.get(file.partition());
      if (totals == null) {
        totals = new Totals(file.partitions());
        byPartition.put(file.partition(), totals);
        small.add(totals);
      }
      allBytes += file.size();
      if (file.size() < target / 4) {
        totals.add(file);
      }
    }
    small.removeIf(totals -> totals.files < FILES_WORTH_MERGING);
    if (!small.isEmpty()) {
      table
          .finding(this)
          .affecting(
              OptionalLong.of(small.stream().mapToLong(totals -> totals.rows).sum()),
              small.stream().flatMap(totals -> totals.partitions.stream()).toList())
          .says(
              "{} are under {}, a quarter of the target size. Compaction would leave about {}.",
              Quantities.count(small.stream().mapToLong(totals -> totals.files).sum(), "data file"),
              Quantities.size(target / 4),
              Quantities.count(small.stream().mapToLong(totals -> totals.bytes / target + 1).sum()))
          .repair(Repairs::compact)
          .advice();
    }
    long average = allBytes / Math.max(1, byPartition.size());
    if (byPartition.size() >= MANY_PARTITIONS && average < TINY_PARTITION_BYTES) {
      table
          .finding(this)
          .at(new NodeAddress.Layouts())
          .says(
              "The table has {} of {} on average, which compaction cannot merge.",
              Quantities.count(byPartition.size(), "partition"),
              Quantities.size(average))
          .repair("Change to a coarser partition spec.", Repairs::rewriteData)
          .advice();
    }
  }

  /** The small files of one partition. */
  private static final class Totals {
    final List<Partition> partitions;
    long files;
    long rows;
    long bytes;

    Totals(List<Partition> partitions) {
      this.partitions = partitions;
    }

    void add(KnownFile file) {
      files++;
      rows += file.recordCount();
      bytes += file.size();
    }
  }
}
