package dev.icekeel.diagnose.check.rules.health;

import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.table.manifest.Partition;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Groups files without hashing a partition for each, since equal partitions are one object. */
final class PartitionGroups {
  private PartitionGroups() {}

  static Map<Partition, List<KnownFile>> byPartition(Stream<KnownFile> files) {
    IdentityHashMap<Partition, List<KnownFile>> byIdentity = new IdentityHashMap<>();
    Map<Partition, List<KnownFile>> inOrder = new LinkedHashMap<>();
    Function<Partition, List<KnownFile>> groupOf =
        partition -> inOrder.computeIfAbsent(partition, _ -> new ArrayList<>());
    files.forEachOrdered(file -> byIdentity.computeIfAbsent(file.partition(), groupOf).add(file));
    return inOrder;
  }
}
