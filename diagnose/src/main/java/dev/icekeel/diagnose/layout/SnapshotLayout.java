package dev.icekeel.diagnose.layout;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.Iterator;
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
    Totals deletes = Totals.NONE;
    List<Damage> damage = new ArrayList<>();
    Iterator<ManifestEntry> entries =
        ManifestWalk.of(state, progress, damage::add).liveEntries().iterator();
    while (entries.hasNext()) {
      ContentFile file = entries.next().file();
      if (file.content() == FileContent.DATA) {
        partitions.merge(file.partition(), Totals.of(file), Totals::plus);
        sizes.add(file);
      } else {
        deletes = deletes.plus(Totals.of(file));
      }
    }
    return new SnapshotLayout(
        partitions.values().stream().reduce(Totals.NONE, Totals::plus),
        deletes,
        PartitionSizes.of(partitions, PartitionSizes.MOST),
        sizes.build(),
        List.copyOf(damage));
  }
}
