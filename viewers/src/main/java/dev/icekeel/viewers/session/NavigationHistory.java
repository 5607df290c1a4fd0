package dev.icekeel.viewers.session;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** The places behind and ahead, as in a browser. */
final class NavigationHistory {
  private static final int LONGEST = 200;

  record Place(AsOf asOf, NodeAddress node, String view) {}

  private final Deque<Place> behind = new ArrayDeque<>();
  private final Deque<Place> ahead = new ArrayDeque<>();
  final ReadOnlyBooleanWrapper canGoBack = new ReadOnlyBooleanWrapper();
  final ReadOnlyBooleanWrapper canGoForward = new ReadOnlyBooleanWrapper();

  void leave(Place here) {
    behind.push(here);
    if (behind.size() > LONGEST) {
      behind.removeLast();
    }
    ahead.clear();
    update();
  }

  Optional<Place> back(Place here) {
    return step(behind, ahead, here);
  }

  Optional<Place> forward(Place here) {
    return step(ahead, behind, here);
  }

  /** Forgets places that are gone, such as expired snapshots. */
  void retain(Predicate<Place> exists) {
    behind.removeIf(exists.negate());
    ahead.removeIf(exists.negate());
    update();
  }

  private Optional<Place> step(Deque<Place> from, Deque<Place> to, Place here) {
    Optional<Place> next = Optional.ofNullable(from.poll());
    next.ifPresent(_ -> to.push(here));
    update();
    return next;
  }

  private void update() {
    canGoBack.set(!behind.isEmpty());
    canGoForward.set(!ahead.isEmpty());
  }
}
