package dev.icekeel.diagnose.check.rules.deletes;

import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownFile;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.metadata.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A replace commit on the selected line, with the data files that it removed and added. */
record Compaction(
    Snapshot snapshot, int parentPosition, List<KnownFile> inputs, List<KnownFile> outputs) {
  /** By position. Those whose parent has expired or cannot be read are left out. */
  static Map<Integer, Compaction> allOf(SnapshotOrder order, HistoryIndex index) {
    Map<Integer, Compaction> all = new TreeMap<>();
    for (Snapshot snapshot : order.selectedLine()) {
      Optional<Snapshot> parent = order.parentOf(snapshot).filter(index::isComplete);
      if (snapshot.operation().equals(Optional.of("replace"))
          && index.isComplete(snapshot)
          && parent.isPresent()) {
        int parentPosition = order.positionOf(parent);
        all.put(
            order.positionOf(snapshot),
            new Compaction(snapshot, parentPosition, new ArrayList<>(), new ArrayList<>()));
      }
    }
    if (!all.isEmpty()) {
      for (KnownFile file : index.files()) {
        if (file.isData() && file.sequenceNumber().isPresent()) {
          Compaction addedBy = all.get(file.snapshots().first());
          Compaction removedBy = all.get(file.removedIn().orElse(-1));
          if (addedBy != null) {
            addedBy.outputs.add(file);
          }
          if (removedBy != null && file.snapshots().contains(removedBy.parentPosition)) {
            removedBy.inputs.add(file);
          }
        }
      }
    }
    all.values().removeIf(each -> each.inputs.isEmpty() || each.outputs.isEmpty());
    return all;
  }

  boolean keptEveryRow() {
    return rows(inputs) == rows(outputs);
  }

  private static long rows(List<KnownFile> files) {
    return files.stream().mapToLong(KnownFile::recordCount).sum();
  }
}
