package dev.icekeel.diagnose.diff;

import dev.icekeel.table.Table;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tells which files two ends of a comparison share. Copies of a table record the same paths, so a
 * file is shared only if both ends read it from one place.
 */
record SharedFiles(Table from, Table to) {
  /** Keeps the items that the other end lacks, or whose files it reads from another place. */
  <T, K> List<T> onlyIn(
      List<T> items, List<T> others, Function<T, K> identity, Function<T, Stream<String>> paths) {
    List<T> shared =
        others.stream().filter(other -> paths.apply(other).allMatch(this::isShared)).toList();
    return Multisets.minus(items, shared, identity);
  }

  /** Whether both ends read a recorded path from one place. */
  boolean isShared(String path) {
    return from.equals(to) || from.storage().resolve(path).equals(to.storage().resolve(path));
  }
}
