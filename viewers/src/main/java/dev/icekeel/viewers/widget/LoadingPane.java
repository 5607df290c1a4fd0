package dev.icekeel.viewers.widget;

import dev.icekeel.catalog.cache.LargeDownload;
import dev.icekeel.query.PreviewLimits;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.task.BackgroundTask;
import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.task.Work;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;

/**
 * A pane whose content is worked out in the background. Quick work replaces the old content without
 * a flash; slow work shows its progress; a failure shows its reason. A newer load drops the older.
 */
public class LoadingPane extends StackPane {
  private final TaskSlot slot;
  private final IncrementalLayout incremental;
  private final PauseTransition progressDelay = new PauseTransition(Duration.millis(180));

  public LoadingPane(Tasks tasks) {
    slot = tasks.slot();
    incremental = new IncrementalLayout(this, tasks);
    setMinSize(0, 0);
  }

  /** Runs the work off the window's thread, then shows what {@code present} makes of its result. */
  public final <T> LoadingPane load(
      String name, Work<T> work, Function<T, ? extends Node> present) {
    start(
        name,
        work,
        present,
        failure -> showFailure(name, failure, () -> load(name, work, present)));
    return this;
  }

  /** Like {@link #load}, for rows that one click shows: asks before it downloads much. */
  public final <T> void preview(
      String name,
      BiFunction<PreviewLimits, BackgroundTask, T> work,
      Function<T, ? extends Node> present) {
    preview(name, work, present, PreviewLimits.UNASKED);
  }

  private <T> void preview(
      String name,
      BiFunction<PreviewLimits, BackgroundTask, T> work,
      Function<T, ? extends Node> present,
      PreviewLimits limits) {
    start(
        name,
        task -> work.apply(limits, task),
        present,
        failure -> {
          if (failure instanceof LargeDownload) {
            String detail =
                "Showing these rows needs more than "
                    + Quantities.size(limits.bytes())
                    + " from the store.";
            Runnable download = () -> preview(name, work, present, PreviewLimits.NONE);
            show(Placeholder.largeDownload(detail).action("Download and show", download));
          } else {
            showFailure(name, failure, () -> preview(name, work, present, limits));
          }
        });
  }

  private void showFailure(String name, Throwable failure, Runnable again) {
    show(Placeholder.failed(name + " failed", failure).action("Try again", again));
  }

  private <T> void start(
      String name, Work<T> work, Function<T, ? extends Node> present, Consumer<Throwable> fail) {
    incremental.drop();
    // After a failure the previous selection's content must not stay, as if it were this one's.
    BackgroundTask task =
        slot.start(
            name,
            work,
            result -> {
              try {
                // Not in a later step, which may be dropped: only the presenter closes the result.
                Node content = present.apply(result);
                incremental.show(() -> content, () -> {}, fail::accept);
              } catch (RuntimeException e) {
                fail.accept(e);
              }
            },
            fail);
    if (task.isRunning()) {
      progressDelay.setOnFinished(
          _ -> {
            if (task.isRunning()) {
              getChildren().setAll(Placeholder.loading(task));
            }
          });
      progressDelay.playFromStart();
    }
  }

  /** Shows content at once, dropping any load. */
  public final void show(Node content) {
    drop();
    if (!getChildren().equals(List.of(content))) {
      getChildren().setAll(content);
    }
  }

  /** Drops any load, for a pane that is being thrown away. */
  public final void drop() {
    incremental.drop();
    slot.drop();
    progressDelay.stop();
  }
}
