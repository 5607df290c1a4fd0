package dev.icekeel.diagnose.history;

import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotRef;
import dev.icekeel.table.metadata.Snapshots;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Some of a table's retained snapshots. */
public final class SnapshotSet {
  private final TableMetadata metadata;
  private final BitSet members;

  SnapshotSet(TableMetadata metadata, BitSet members) {
    this.metadata = metadata;
    this.members = members;
  }

  static BitSet union(Stream<BitSet> sets) {
    return sets.collect(BitSet::new, BitSet::or, BitSet::or);
  }

  static BitSet both(BitSet one, BitSet other) {
    var common = (BitSet) one.clone();
    common.and(other);
    return common;
  }

  static BitSet without(BitSet all, BitSet some) {
    var rest = (BitSet) all.clone();
    rest.andNot(some);
    return rest;
  }

  public boolean isEmpty() {
    return members.isEmpty();
  }

  /** Oldest first. */
  public List<Snapshot> snapshots() {
    return members.stream().mapToObj(metadata.snapshots().inOrder()::get).toList();
  }

  /** The branches and tags that point at one of them, by name. */
  public List<SnapshotRef> refs() {
    Snapshots all = metadata.snapshots();
    return metadata.refs().values().stream()
        .filter(
            ref ->
                all.byId(ref.snapshotId())
                    .filter(snapshot -> members.get(all.indexOf(snapshot)))
                    .isPresent())
        .sorted(Comparator.comparing(SnapshotRef::name))
        .toList();
  }

  /** As in "#1–#3, #7", or "none". */
  public String text() {
    var runs = new StringJoiner(", ").setEmptyValue("none");
    for (int first = members.nextSetBit(0); first >= 0; ) {
      int end = members.nextClearBit(first);
      runs.add(label(first) + (end - first > 1 ? "–" + label(end - 1) : ""));
      first = members.nextSetBit(end);
    }
    return runs.toString();
  }

  private String label(int index) {
    return metadata.snapshots().label(metadata.snapshots().inOrder().get(index));
  }
}
