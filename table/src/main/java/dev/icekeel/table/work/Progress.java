package dev.icekeel.table.work;

import java.util.concurrent.CancellationException;

/** The link between long work and whoever waits for it. Safe to call from any thread. */
public interface Progress {
  /** For work that nobody watches. */
  Progress NONE =
      new Progress() {
        @Override
        public void report(String step, long done, long total) {}

        @Override
        public boolean isCancelled() {
          return false;
        }
      };

  /** Says how far a step such as "Reading manifests" has come; the total is 0 when unknown. */
  void report(String step, long done, long total);

  boolean isCancelled();

  /** Ends cancelled work by throwing {@link CancellationException}. */
  default void checkCancelled() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }
}
