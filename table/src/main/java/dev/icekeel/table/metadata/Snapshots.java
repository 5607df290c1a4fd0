package dev.icekeel.table.metadata;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A table's retained snapshots, with lookups that survive repeated ids and parent cycles. */
public final class Snapshots {
  public static final Snapshots NONE = new Snapshots(List.of());

  private final List<Snapshot> listed;
  private final List<Snapshot> inOrder;
  private final Map<Long, Integer> positions = new HashMap<>();
  private final boolean sequenced;

  Snapshots(List<Snapshot> listed) {
    this.listed = listed;
    Set<Long> seen = new HashSet<>();
    this.inOrder =
        listed.stream()
            .filter(snapshot -> seen.add(snapshot.id()))
            .sorted(
                Comparator.comparingLong(Snapshot::sequenceNumber)
                    .thenComparing(Snapshot::committedAt))
            .toList();
    inOrder.forEach(snapshot -> positions.put(snapshot.id(), positions.size()));
    this.sequenced =
        inOrder.stream()
                .mapToLong(Snapshot::sequenceNumber)
                .filter(number -> number > 0)
                .distinct()
                .count()
            == inOrder.size();
  }

  /** As the metadata file lists them, repeats included. */
  public List<Snapshot> listed() {
    return listed;
  }

  /** Each once, oldest commit first. */
  public List<Snapshot> inOrder() {
    return inOrder;
  }

  public Optional<Snapshot> byId(long id) {
    return Optional.ofNullable(positions.get(id)).map(inOrder::get);
  }

  /** Empty for the first snapshot, and where the parent has expired. */
  public Optional<Snapshot> parentOf(Snapshot snapshot) {
    return snapshot.parentId().isPresent()
        ? byId(snapshot.parentId().getAsLong())
        : Optional.empty();
  }

  /** The snapshot and then its retained ancestors, newest first. */
  public List<Snapshot> ancestry(Snapshot snapshot) {
    Map<Long, Snapshot> line = new LinkedHashMap<>();
    Optional<Snapshot> next = Optional.of(snapshot);
    while (next.isPresent() && line.putIfAbsent(next.get().id(), next.get()) == null) {
      next = parentOf(next.get());
    }
    return List.copyOf(line.values());
  }

  /** The position in {@link #inOrder()}. */
  public int indexOf(Snapshot snapshot) {
    return positions.getOrDefault(snapshot.id(), -1);
  }

  /**
   * A short name such as "#14": the sequence number, or the position where those are not distinct.
   */
  public String label(Snapshot snapshot) {
    return "#" + (sequenced ? snapshot.sequenceNumber() : indexOf(snapshot) + 1);
  }
}
