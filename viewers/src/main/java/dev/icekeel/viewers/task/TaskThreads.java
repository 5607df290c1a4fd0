package dev.icekeel.viewers.task;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** The threads that run a window's tasks. */
public final class TaskThreads {
  private TaskThreads() {}

  /** As many as there are tasks. Where cores are few, they give way to the window's thread. */
  public static ExecutorService start() {
    ThreadFactory plain = Thread.ofPlatform().name("icekeel-task-", 1).daemon().factory();

    ExecutorService threads =
        Executors.newCachedThreadPool(
            work ->
                plain.newThread(
                    () -> {
                      Niceness.lowerThisThread();
                      work.run();
                    }));
    threads.execute(Niceness::lowerOptimisingCompiler);
    return threads;
  }
}
