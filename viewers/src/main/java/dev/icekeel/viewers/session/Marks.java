package dev.icekeel.viewers.session;

import dev.icekeel.table.NodeAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where the checker found something, for the tree, the timeline and the status bar. */
public final class Marks {
  public static final Marks NONE = new Builder().build(0, 0);

  private final Map<NodeAddress, Mark> nodes;
  private final Map<Long, Mark> snapshots;
  private final int errors;
  private final int warnings;

  private Marks(Builder builder, int errors, int warnings) {
    this.nodes = Map.copyOf(builder.nodes);
    this.snapshots = Map.copyOf(builder.snapshots);
    this.errors = errors;
    this.warnings = warnings;
  }

  /** The worst mark on a node or below it. */
  public Optional<Mark> of(NodeAddress node) {
    Mark ofSnapshot =
        node.snapshot().isPresent() ? snapshots.get(node.snapshot().getAsLong()) : null;
    if (node instanceof NodeAddress.OfSnapshot || node instanceof NodeAddress.OfManifestList) {
      return Optional.ofNullable(ofSnapshot);
    }
    return node.snapshot().isPresent() && ofSnapshot == null
        ? Optional.empty()
        : Optional.ofNullable(nodes.get(node.inSnapshot(0)));
  }

  /** By snapshot id. */
  public Map<Long, Mark> snapshots() {
    return snapshots;
  }

  public int errors() {
    return errors;
  }

  public int warnings() {
    return warnings;
  }

  /** Collects marks, on any one thread. */
  public static final class Builder {
    private final Map<NodeAddress, Mark> nodes = new HashMap<>();
    private final Map<Long, Mark> snapshots = new HashMap<>();

    /**
     * Marks a node and all above it. Snapshots share manifests, so the mark on a manifest or file
     * also shows in each other marked snapshot that lists it.
     */
    public Builder node(NodeAddress node, Mark mark) {
      node.snapshot().ifPresent(id -> snapshots.merge(id, mark, Mark::worse));
      for (Optional<NodeAddress> each = Optional.of(node);
          each.isPresent();
          each = each.get().parent()) {
        nodes.merge(each.get().inSnapshot(0), mark, Mark::worse);
      }
      return this;
    }

    /** Marks a snapshot that shares a damaged file, and nothing above it. */
    public Builder snapshot(long id, Mark mark) {
      snapshots.merge(id, mark, Mark::worse);
      return this;
    }

    /** Takes the numbers of findings, of which one may mark many nodes. */
    public Marks build(int errors, int warnings) {
      return new Marks(this, errors, warnings);
    }
  }
}
