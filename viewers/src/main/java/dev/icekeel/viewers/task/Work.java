package dev.icekeel.viewers.task;

/** What a task does off the window's thread. */
@FunctionalInterface
public interface Work<T> {
  T run(BackgroundTask task) throws Exception;
}
