package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.Repairs;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.diagnose.check.inventory.Inventory;
import dev.icekeel.diagnose.check.inventory.KnownFile;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.iceberg.TableProperties;

final class SmallFiles extends Check implements Stage.OnInventory {
  private static final int FILES_WORTH_MERGING = 5;
  private static final int MANY_PARTITIONS = 1000;
  private static final long TINY_PARTITION_BYTES = 1 << 20;

  SmallFiles() {
    super(
        "small-files",
        Depth.METADATA,
        "A partition has five or more files under a quarter of the target size, or 1,000 partitions average under 1 MB.");
  }

  @Override
  public void inventory(Inspection table, Inventory inventory) {
    String setting =
        table
            .metadata()
            .properties()
            .getOrDefault(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, "");
    long target =
        setting.matches("[1-9]\\d{0,17}")
            ? Long.parseLong(setting)
            : TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT;
    Map<Partition, List<KnownFile>> byPartition =
        Groups.byPartition(inventory.selectedData().stream());
    List<List<KnownFile>> crowds =
        byPartition.values().stream()
            .map(files -> files.stream().filter(file -> file.size() < target / 4).toList())
            .filter(small -> small.size() >= FILES_WORTH_MERGING)
            .toList();
    if (!crowds.isEmpty()) {
      table
          .fault(this)
          .affecting(
              OptionalLong.of(
                  crowds.stream().flatMap(List::stream).mapToLong(KnownFile::recordCount).sum()),
              crowds.stream().flatMap(small -> small.getFirst().partitions().stream()).toList())
          .says(
              "{} are under {}, a quarter of the target size. Compaction would leave about {}.",
              Quantities.count(crowds.stream().mapToLong(List::size).sum(), "data file"),
              Quantities.size(target / 4),
              Quantities.count(crowds.stream().mapToLong(small -> bytes(small) / target + 1).sum()))
          .repair(Repairs::compact)
          .advice();
    }
    long average =
        byPartition.values().stream().mapToLong(SmallFiles::bytes).sum()
            / Math.max(1, byPartition.size());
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

  private static long bytes(List<KnownFile> files) {
    return files.stream().mapToLong(KnownFile::size).sum();
  }
}
