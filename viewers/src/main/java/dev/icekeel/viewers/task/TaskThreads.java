package dev.icekeel.viewers.task;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The threads that run a window's tasks. */
public final class TaskThreads {
  private TaskThreads() {}

  /** Starts a pool that has a thread for each running task. */
  public static ExecutorService start() {
    return Executors.newCachedThreadPool(
        Thread.ofPlatform().name("icekeel-task-", 1).daemon().factory());
  }
}
