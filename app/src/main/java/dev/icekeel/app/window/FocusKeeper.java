package dev.icekeel.app.window;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import org.jspecify.annotations.Nullable;

/**
 * When the control that has the keyboard goes away, as a link does once it is followed, JavaFX
 * starts again at the window's first control. This keeps the keyboard where the control was.
 */
final class FocusKeeper {
  private List<Node> ownerAndParents = List.of();
  private List<Node> lostAndParents = List.of();

  private FocusKeeper() {}

  static void watch(Scene scene) {
    var keeper = new FocusKeeper();
    scene.focusOwnerProperty().subscribe(keeper::note);
    scene.addPreLayoutPulseListener(() -> keeper.restore(scene));
  }

  private void note(@Nullable Node owner) {
    if (owner == null) {
      lostAndParents = ownerAndParents;
    }
    ownerAndParents = upFrom(owner);
  }

  private void restore(Scene scene) {
    List<Node> around = lostAndParents;
    lostAndParents = List.of();
    around.stream()
        .filter(
            node ->
                scene.equals(node.getScene())
                    && !node.isDisabled()
                    && upFrom(node).stream().allMatch(Node::isVisible))
        .findFirst()
        .filter(nearest -> !ownerAndParents.contains(nearest))
        .ifPresent(Node::requestFocus);
  }

  private static List<Node> upFrom(@Nullable Node node) {
    return Stream.iterate(node, Objects::nonNull, Node::getParent).toList();
  }
}
