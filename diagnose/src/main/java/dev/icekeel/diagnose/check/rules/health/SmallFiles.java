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

final class SmallFiles extends Check implements CheckStage.OnInventory {
  private static final int FILES_WORTH_MERGING = 5;
  private static final int MANY_PARTITIONS = 1000;
  private static final long TINY_PARTITION_BYTES = 1 << 20;

  SmallFiles() {
    super(Rule.SMALL_FILES);
  }

  @Override
  public void inventory(CheckContext table, HistoryIndex inventory) {
    long target =
        table
            .metadata()
            .targetFileSize()
            .orElse(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    // Equal partitions are one object.
    IdentityHashMap<Partition, Crowd> byPartition = new IdentityHashMap<>();
    List<Crowd> crowds = new ArrayList<>();
    long allBytes = 0;
    for (KnownFile file : inventory.selectedData()) {
      Crowd crowd = byPartition.get(file.partition());
      if (crowd == null) {
        crowd = new Crowd(file.partitions());
        byPartition.put(file.partition(), crowd);
        crowds.add(crowd);
      }
      allBytes += file.size();
      if (file.size() < target / 4) {
        crowd.add(file);
      }
    }
    crowds.removeIf(crowd -> crowd.files < FILES_WORTH_MERGING);
    if (!crowds.isEmpty()) {
      table
          .fault(this)
          .affecting(
              OptionalLong.of(crowds.stream().mapToLong(crowd -> crowd.rows).sum()),
              crowds.stream().flatMap(crowd -> crowd.partitions.stream()).toList())
          .says(
              "{} are under {}, a quarter of the target size. Compaction would leave about {}.",
              Quantities.count(crowds.stream().mapToLong(crowd -> crowd.files).sum(), "data file"),
              Quantities.size(target / 4),
              Quantities.count(crowds.stream().mapToLong(crowd -> crowd.bytes / target + 1).sum()))
          .repair(Repairs::compact)
          .advice();
    }
    long average = allBytes / Math.max(1, byPartition.size());
    if (byPartition.size() >= MANY_PARTITIONS && average < TINY_PARTITION_BYTES) {
      table
          .fault(this)
          .at(new NodeAddress.Layouts())
          .says(
              "The table has {} of {} on average, which compaction cannot merge.",
              Quantities.count(byPartition.size(), "partition"),
              Quantities.size(average))
          .repair(repairs -> repairs.rewriteData().after("Change to a coarser partition spec."))
          .advice();
    }
  }

  /** The small files of one partition. */
  private static final class Crowd {
    final List<Partition> partitions;
    long files;
    long rows;
    long bytes;

    Crowd(List<Partition> partitions) {
      this.partitions = partitions;
    }

    void add(KnownFile file) {
      files++;
      rows += file.recordCount();
      bytes += file.size();
    }
  }
}
