package dev.icekeel.viewers.widget;

import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a pane's content without holding the window's thread for long. Building, styling and
 * laying out a page of controls takes several frames' time, so that is done out of sight in steps,
 * between which input is handled. The old content stays until the new is ready.
 */
public final class IncrementalLayout {
  /** Steps follow each other at once until they have taken this long. */
  private static final Duration TURN = Duration.ofMillis(8);

  /** A table makes the cells of its rows as it gains room for them. */
  private static final List<Double> HEIGHTS = List.of(0.3, 0.45, 0.6, 0.8, 1.0);

  private final Pane host;
  private final TaskSlot pause;
  private final Deque<Runnable> steps = new ArrayDeque<>();
  private final Deque<Runnable> parts = new ArrayDeque<>();
  private Consumer<RuntimeException> onFailure = _ -> {};
  private @Nullable Node entering;

  public IncrementalLayout(Pane host, Tasks tasks) {
    this.host = host;
    pause = tasks.slot();
  }

  /**
   * Starts on new content in a later event, in place of any that is on its way.
   *
   * @param onShown is called once the content is the pane's only child
   */
  public void show(
      Supplier<? extends Node> build, Runnable onShown, Consumer<RuntimeException> onFailure) {
    drop();
    this.onFailure = onFailure;
    steps.add(() -> plan(build.get(), onShown));
    yieldThread();
  }

  /**
   * Adds a costly part to a node: as a step of its own if the node is within content that is on its
   * way, and otherwise at once.
   */
  public static void add(Node node, Runnable part) {
    for (Node each = node; each != null; each = each.getParent()) {
      if (each.hasProperties()
          && each.getProperties().get(IncrementalLayout.class)
              instanceof IncrementalLayout pending) {
        pending.parts.add(part);
        return;
      }
    }
    part.run();
  }

  /** Gives up what is on its way. */
  void drop() {
    pause.drop();
    steps.clear();
    parts.clear();
    if (entering != null) {
      host.getChildren().remove(entering);
      release(entering);
    }
  }

  private void plan(Node content, Runnable onShown) {
    if (!host.getChildren().contains(content)) {
      entering = content;
      content.getProperties().put(IncrementalLayout.class, this);
      content.setVisible(false);
      content.setManaged(false);
      content.resize(host.getWidth(), 0);
      steps.add(() -> host.getChildren().add(content));
      HEIGHTS.forEach(
          share ->
              steps.add(
                  () -> content.resize(host.getWidth(), Math.floor(host.getHeight() * share))));
    }
    steps.add(
        () -> {
          host.getChildren().retainAll(List.of(content));
          release(content);
          onShown.run();
        });
  }

  private void release(Node content) {
    entering = null;
    content.getProperties().remove(IncrementalLayout.class);
    content.setVisible(true);
    content.setManaged(true);
  }

  private void yieldThread() {
    pause.later("Drawing", this::takeTurn);
  }

  private void takeTurn() {
    long start = System.nanoTime();
    try {
      while (!steps.isEmpty()) {
        if (System.nanoTime() - start > TURN.toNanos()) {
          yieldThread();
          return;
        }
        (parts.isEmpty() ? steps : parts).remove().run();
        // Now, or the next frame would get the work of several steps.
        if (entering instanceof Parent content && host.getWidth() > 0) {
          content.applyCss();
          content.layout();
        }
      }
    } catch (RuntimeException e) {
      drop();
      onFailure.accept(e);
    }
  }
}
