package dev.icekeel.table.scan;

import dev.icekeel.table.manifest.ManifestEntry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Delete files that differ only in age: they have one partition and kind of content, and compare
 * the same columns. Those that apply to a data file are therefore the newest so many.
 */
final class DeleteGroup {
  private final List<ManifestEntry> oldestFirst;
  private final Map<ManifestEntry, Integer> ranks;

  /** A group of one, which needs no sequence number. */
  DeleteGroup(ManifestEntry delete) {
    oldestFirst = List.of(delete);
    ranks = Map.of(delete, 0);
  }

  /** Each must have a sequence number. */
  DeleteGroup(List<ManifestEntry> deletes) {
    oldestFirst =
        deletes.stream()
            .sorted(Comparator.comparingLong(delete -> delete.sequenceNumber().orElseThrow()))
            .toList();
    ranks = HashMap.newHashMap(deletes.size());
    for (int i = 0; i < oldestFirst.size(); i++) {
      ranks.put(oldestFirst.get(i), i);
    }
  }

  /** The group's deletes but for so many of the oldest. */
  List<ManifestEntry> from(int rank) {
    return oldestFirst.subList(rank, oldestFirst.size());
  }

  /** How many are older than a delete; -1 if it is not of this group. */
  int rankOf(ManifestEntry delete) {
    return ranks.getOrDefault(delete, -1);
  }

  /** How many do not apply to a data file that is in their scope. */
  int countTooOldFor(ManifestEntry data) {
    int low = 0;
    int high = oldestFirst.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (DeleteScope.bySequenceNumber(oldestFirst.get(middle), data) == DeleteScope.APPLIES) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
