package dev.icekeel.table;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The manifests and files of one table whose statistics or partitions were found false, so that no
 * later scan skips anything on their word. Safe to use from any thread.
 */
public final class FalseStatistics {
  private final Set<String> paths = ConcurrentHashMap.newKeySet();

  /** Takes the path as the table records it. */
  public void foundIn(String path) {
    paths.add(path);
  }

  public boolean areIn(String path) {
    return paths.contains(path);
  }

  public boolean isEmpty() {
    return paths.isEmpty();
  }
}
