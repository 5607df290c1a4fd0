package dev.icekeel.diagnose.diff;

import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.scan.ScanTask;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Numbers the lists of delete files that apply to data files, so that two data files' deletes can
 * be compared without going through them. In an upsert table each list is nearly as long as the
 * history, but it is only one delete and a shorter list, which has a number already.
 */
final class DeleteSets {
  private static final int EMPTY = 0;

  /** A list of deletes, by its oldest file and the number of the rest. */
  private record Content(FileIdentity oldest, int rest) {}

  /** Within one scan, a list is known by its oldest delete and its length. */
  private record Start(ManifestEntry oldest, int length) {}

  private final SharedFiles sharedFiles;
  private final Map<Content, Integer> numbers = new HashMap<>();
  private int lastNumber = EMPTY;

  DeleteSets(SharedFiles sharedFiles) {
    this.sharedFiles = sharedFiles;
  }

  /**
   * A set of numbers for each task of one scan. Tasks of two scans that get equal sets have the
   * same deletes, read from the same places.
   */
  IdentityHashMap<ScanTask, Set<Integer>> of(List<ScanTask> tasks) {
    Map<Start, Integer> known = new HashMap<>();
    // A task's own hash code would go through all its deletes.
    IdentityHashMap<ScanTask, Set<Integer>> sets = new IdentityHashMap<>();
    for (ScanTask task : tasks) {
      Set<Integer> set = new HashSet<>();
      task.deletes().vector().ifPresent(vector -> set.add(number(vector, EMPTY)));
      for (FileContent kind : List.of(FileContent.POSITION_DELETES, FileContent.EQUALITY_DELETES)) {
        task.deletes().groups(kind).forEach(group -> set.add(number(group, known)));
      }
      sets.put(task, Set.copyOf(set));
    }
    return sets;
  }

  private int number(List<ManifestEntry> oldestFirst, Map<Start, Integer> known) {
    int firstKnown = 0;
    while (firstKnown < oldestFirst.size() && !known.containsKey(start(oldestFirst, firstKnown))) {
      firstKnown++;
    }
    int number =
        firstKnown == oldestFirst.size()
            ? EMPTY
            : Objects.requireNonNull(known.get(start(oldestFirst, firstKnown)));
    for (int i = firstKnown - 1; i >= 0; i--) {
      number = number(oldestFirst.get(i).file(), number);
      known.put(start(oldestFirst, i), number);
    }
    return number;
  }

  private int number(ContentFile oldest, int rest) {
    return sharedFiles.isShared(oldest.path())
        ? numbers.computeIfAbsent(new Content(FileIdentity.of(oldest), rest), _ -> ++lastNumber)
        : ++lastNumber;
  }

  private static Start start(List<ManifestEntry> deletes, int index) {
    return new Start(deletes.get(index), deletes.size() - index);
  }
}
