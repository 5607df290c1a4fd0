package dev.icekeel.viewers.explore;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.Storage;
import dev.icekeel.viewers.explore.node.DamageNode;
import dev.icekeel.viewers.explore.node.GroupNode;
import dev.icekeel.viewers.explore.node.TreeNode;
import dev.icekeel.viewers.session.Mark;
import dev.icekeel.viewers.session.Marks;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.task.TaskSlot;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import javafx.beans.Observable;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;

/**
 * What is wrong with the tree's rows: the checker's marks, damage met while reading, and files
 * found missing once their row was shown.
 */
final class TreeDamage {
  private static final int MOST_WAITING = 200;

  private final TableSession session;
  private final LongProperty changes = new SimpleLongProperty();
  private final TaskSlot slot;
  private final Map<NodeAddress, Optional<Damage>> checked = new HashMap<>();
  private final SequencedMap<NodeAddress, String> waiting = new LinkedHashMap<>();

  /** By identity, since a group is compared by its members. They may be all the snapshots. */
  private final IdentityHashMap<GroupNode, Optional<Mark>> ofGroups = new IdentityHashMap<>();

  private Marks.Builder found = new Marks.Builder();
  private Marks own = Marks.NONE;

  TreeDamage(TableSession session) {
    this.session = session;

    slot = session.tasks().slot();
    session.marks().subscribe(this::redraw);
    session
        .table()
        .subscribe(
            () -> {
              slot.drop();
              checked.clear();
              waiting.clear();
              found = new Marks.Builder();
              own = Marks.NONE;
              ofGroups.clear();
            });
  }

  /** Tells when the rows should ask again. */
  Observable changes() {
    return changes;
  }

  void forgetRows() {
    ofGroups.clear();
  }

  /**
   * Why a row's file cannot be opened. The first call starts the search, and a fault redraws the
   * tree.
   */
  Optional<Damage> whyAbsent(TreeNode node) {
    node.requiredFile()
        .filter(_ -> !checked.containsKey(node.address()))
        .ifPresent(
            path -> {
              waiting.putLast(node.address(), path);
              if (waiting.size() > MOST_WAITING) {
                waiting.pollFirstEntry();
              }
              checkWaiting();
            });
    return node.ownsAddress()
        ? checked.getOrDefault(node.address(), Optional.empty())
        : Optional.empty();
  }

  /** The worst mark on a row or under it. */
  Optional<Mark> mark(TreeNode node) {
    if (!any()) {
      return Optional.empty();
    }
    if (node instanceof GroupNode group) {
      return ofGroups.computeIfAbsent(group, this::worstIn);
    }
    return node.ownsAddress() ? at(node.address()) : Optional.empty();
  }

  void note(DamageNode node) {
    note(node.address(), node.damage());
    own = found.build(0, 0);
    ofGroups.clear();
  }

  void redrawIfAny() {
    if (any()) {
      redraw();
    }
  }

  private void redraw() {
    ofGroups.clear();
    changes.set(changes.get() + 1);
  }

  private Optional<Mark> worstIn(GroupNode group) {
    Optional<Mark> worst = Optional.empty();
    for (TreeNode member : group.members()) {
      worst = worse(worst, at(member.address()));
      if (worst.equals(Optional.of(Mark.ERROR))) {
        break;
      }
    }
    return worst;
  }

  private static Optional<Mark> worse(Optional<Mark> one, Optional<Mark> other) {
    return one.isEmpty() ? other : Optional.of(Mark.worse(one.get(), other.orElse(one.get())));
  }

  private void note(NodeAddress address, Damage damage) {
    found.node(address, damage.isFault() ? Mark.ERROR : Mark.WARNING);
  }

  private boolean any() {
    return at(new NodeAddress.Root()).isPresent();
  }

  private Optional<Mark> at(NodeAddress address) {
    return worse(own.of(address), session.marks().get().of(address));
  }

  private void checkWaiting() {
    if (slot.isRunning() || waiting.isEmpty()) {
      return;
    }
    Map<NodeAddress, String> batch = Map.copyOf(waiting);
    waiting.clear();
    batch.keySet().forEach(address -> checked.put(address, Optional.empty()));
    Storage storage = session.table().get().storage();
    slot.start(
        "Looking for files",
        task -> {
          Map<NodeAddress, Damage> absent = new HashMap<>();
          batch.forEach(
              (address, path) -> {
                task.checkCancelled();
                Reading.of(() -> storage.open(path))
                    .damage()
                    .ifPresent(damage -> absent.put(address, damage));
              });
          return absent;
        },
        absent -> {
          absent.forEach(
              (address, damage) -> {
                checked.put(address, Optional.of(damage));
                note(address, damage);
              });
          if (!absent.isEmpty()) {
            own = found.build(0, 0);
            redraw();
          }
          checkWaiting();
        },
        _ -> batch.keySet().forEach(checked::remove));
  }
}
