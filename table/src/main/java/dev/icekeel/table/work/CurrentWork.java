package dev.icekeel.table.work;

import java.util.concurrent.Callable;

/**
 * Lets a wait deep inside a read learn that its work was cancelled. Reads take no {@link Progress},
 * since the libraries that call them have none to pass.
 */
public final class CurrentWork {
  // A scoped value would not reach the virtual threads of Gatherers.mapConcurrent.
  private static final ThreadLocal<Owner> OWNER = new InheritableThreadLocal<>();

  /** Cancelled when the work that the asking thread does is. It reports nothing. */
  public static final Progress CANCELLATION =
      new Progress() {
        @Override
        public void report(String step, long done, long total) {}

        @Override
        public boolean isCancelled() {
          Owner owner = OWNER.get();
          return owner != null
              && owner.covers(Thread.currentThread())
              && owner.progress().isCancelled();
        }
      };

  private record Owner(Thread thread, Progress progress) {
    /** A platform thread that the work started may be a pool's, and serve other work later. */
    boolean covers(Thread asking) {
      return asking.isVirtual() || asking.equals(thread);
    }
  }

  private CurrentWork() {}

  /** Runs work under a progress, as do the virtual threads that it starts. */
  public static <T> T under(Progress progress, Callable<T> work) throws Exception {
    Owner outer = OWNER.get();
    OWNER.set(new Owner(Thread.currentThread(), progress));
    try {
      return work.call();
    } finally {
      OWNER.set(outer);
    }
  }
}
