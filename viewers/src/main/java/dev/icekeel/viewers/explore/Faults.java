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
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * What is wrong with the tree's rows: the checker's marks, damage met while reading, and files
 * found missing once their row was shown.
 */
final class Faults {
  private static final int MOST_WAITING = 200;

  private final TableSession session;
  private final Runnable redraw;
  private final TaskSlot slot;
  private final Map<NodeAddress, Optional<Damage>> looked = new HashMap<>();
  private final SequencedMap<NodeAddress, String> waiting = new LinkedHashMap<>();
  private Marks.Builder found = new Marks.Builder();
  private Marks own = Marks.NONE;

  Faults(TableSession session, Runnable redraw) {
    this.session = session;
    this.redraw = redraw;
    slot = session.tasks().slot();
    session.marks().subscribe(redraw);
    session
        .table()
        .subscribe(
            () -> {
              slot.drop();
              looked.clear();
              waiting.clear();
              found = new Marks.Builder();
              own = Marks.NONE;
            });
  }

  /**
   * Why a row's file cannot be opened. The first call starts the search, and a fault redraws the
   * tree.
   */
  Optional<Damage> absence(TreeNode node) {
    node.requiredFile()
        .filter(_ -> !looked.containsKey(node.address()))
        .ifPresent(
            path -> {
              waiting.putLast(node.address(), path);
              if (waiting.size() > MOST_WAITING) {
                waiting.pollFirstEntry();
              }
              lookForWaiting();
            });
    return node.ownsAddress()
        ? looked.getOrDefault(node.address(), Optional.empty())
        : Optional.empty();
  }

  /** The worst mark on a row or under it. */
  Optional<Mark> mark(TreeNode node) {
    if (!any()) {
      return Optional.empty();
    }
    if (node instanceof GroupNode group) {
      return group.members().stream()
          .flatMap(member -> at(member.address()).stream())
          .reduce(Mark::worse);
    }
    return node.ownsAddress() ? at(node.address()) : Optional.empty();
  }

  void note(DamageNode node) {
    note(node.address(), node.damage());
  }

  void redrawIfAny() {
    if (any()) {
      redraw.run();
    }
  }

  private void note(NodeAddress address, Damage damage) {

    own = found.node(address, damage.isFault() ? Mark.ERROR : Mark.WARNING).build(0, 0);
  }

  private boolean any() {
    return at(new NodeAddress.Root()).isPresent();
  }

  private Optional<Mark> at(NodeAddress address) {
    return Stream.concat(own.of(address).stream(), session.marks().get().of(address).stream())
        .reduce(Mark::worse);
  }

  private void lookForWaiting() {
    if (slot.isRunning() || waiting.isEmpty()) {
      return;
    }
    Map<NodeAddress, String> batch = Map.copyOf(waiting);
    waiting.clear();
    batch.keySet().forEach(address -> looked.put(address, Optional.empty()));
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
                looked.put(address, Optional.of(damage));
                note(address, damage);
              });
          if (!absent.isEmpty()) {
            redraw.run();
          }
          lookForWaiting();
        },
        _ -> batch.keySet().forEach(looked::remove));
  }
}
