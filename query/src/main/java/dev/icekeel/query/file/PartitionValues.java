package dev.icekeel.query.file;

import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The columns whose value a file's identity partition gives.
 *
 * @param doubtfulIds columns that it might give, had the partition been readable
 */
public record PartitionValues(Map<Integer, Optional<Value>> byFieldId, Set<Integer> doubtfulIds) {
  public static final PartitionValues NONE = new PartitionValues(Map.of(), Set.of());

  /** Takes the ids that are the source of an identity field in any of the table's specs. */
  public static PartitionValues of(Partition partition, Set<Integer> identitySources) {
    Map<Integer, Optional<Value>> known = new HashMap<>();
    Set<Integer> doubtful = new HashSet<>();
    for (int id : identitySources) {
      Optional<Partition.Item> item = partition.identityOf(id);
      if (!partition.complete() && item.flatMap(Partition.Item::value).isEmpty()) {
        doubtful.add(id);
      } else {
        item.ifPresent(present -> known.put(id, present.value()));
      }
    }
    return new PartitionValues(Map.copyOf(known), Set.copyOf(doubtful));
  }
}
