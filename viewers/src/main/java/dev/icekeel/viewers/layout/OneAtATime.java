package dev.icekeel.viewers.layout;

import dev.icekeel.viewers.task.Work;

/**
 * Lets the readings of one snapshot's manifests take turns. Each already uses every core, so
 * together they would end no sooner, and would take the processor from the window's thread.
 */
final class OneAtATime {
  <T> Work<T> of(Work<T> reading) {
    return task -> {
      synchronized (this) {
        task.checkCancelled();
        return reading.run(task);
      }
    };
  }
}
