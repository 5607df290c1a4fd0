package dev.icekeel.viewers.task;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds one task at a time: a newer one drops the older, whose result is never delivered. */
public final class TaskSlot {
  private final Tasks tasks;
  private @Nullable BackgroundTask current;

  TaskSlot(Tasks tasks) {
    this.tasks = tasks;
  }

  public <T> BackgroundTask start(
      String name, Work<T> work, Consumer<T> onDone, Consumer<Throwable> onFailure) {
    drop();
    BackgroundTask task = tasks.start(name, work, onDone, onFailure);
    if (task.isRunning()) {
      current = task;
    }
    return task;
  }

  public boolean isRunning() {
    return current != null && current.isRunning();
  }

  /** See {@link BackgroundTask#cancel}. */
  public void cancel() {
    if (current != null) {
      current.cancel();
    }
  }

  /** See {@link BackgroundTask#drop}. */
  public void drop() {
    if (current != null) {
      current.drop();
      current = null;
    }
  }
}
