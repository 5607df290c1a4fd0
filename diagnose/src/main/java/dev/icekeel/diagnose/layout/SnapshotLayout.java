package dev.icekeel.diagnose.layout;

import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.work.Progress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A snapshot's files by partition and by size.
 *
 * @param damage the manifests whose files are left out, wholly or in part
 */
public record SnapshotLayout(
    Totals data,
    Totals deletes,
    PartitionSizes partitions,
    SizeHistogram sizes,
    List<Damage> damage) {
  public static SnapshotLayout of(TableState state, Progress progress) {
    Map<Partition, Totals> partitions = new LinkedHashMap<>();
    var sizes = new SizeHistogram.Builder(state.table().metadata());
    Totals[] deletes = {Totals.NONE};
    List<Damage> damage =
        LiveFiles.walk(
            state,
            progress,
            (_, entry) -> {
              ContentFile file = entry.file();
              if (file.content() == FileContent.DATA) {
                partitions.merge(file.partition(), Totals.of(file), Totals::plus);
                sizes.add(file);
              } else {
                // Several deletion vectors share one file.
                long bytes =
                    file.isDeletionVector()
                        ? file.contentSizeInBytes().orElse(file.sizeInBytes())
                        : file.sizeInBytes();
                deletes[0] = deletes[0].plus(new Totals(1, file.recordCount(), bytes));
              }
            });
    return new SnapshotLayout(
        partitions.values().stream().reduce(Totals.NONE, Totals::plus),
        deletes[0],
        PartitionSizes.of(partitions, PartitionSizes.MOST),
        sizes.build(),
        damage);
  }
}
