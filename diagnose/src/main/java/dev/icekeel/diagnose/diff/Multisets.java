package dev.icekeel.diagnose.diff;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Lists in which repeats count, as when a file is committed twice. */
final class Multisets {
  private Multisets() {}

  static <T, K> List<T> minus(List<T> items, List<T> others, Function<T, K> identity) {
    Map<K, Integer> unmatched = new HashMap<>();
    others.forEach(other -> unmatched.merge(identity.apply(other), 1, Integer::sum));
    List<T> left = new ArrayList<>();
    for (T item : items) {
      if (unmatched.merge(identity.apply(item), -1, Integer::sum) < 0) {
        left.add(item);
      }
    }
    return List.copyOf(left);
  }
}
