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
    return hold(tasks.start(name, work, onDone, onFailure));
  }

  /** Goes on with something on the window's thread, after the events that wait for it. */
  public void later(String name, Runnable then) {
    drop();
    hold(tasks.pause(name, then));
  }

  private BackgroundTask hold(BackgroundTask task) {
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
