package dev.icekeel.table.manifest;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One of an entry's maps of statistics, in stored order. A check makes millions of them, and most
 * writers store ids in ascending order, where two arrays do the work of a hash table.
 */
final class ByFieldId<V> extends AbstractMap<Integer, V> {
  private int[] ids;
  private final List<V> values;
  private boolean ascends = true;

  ByFieldId(int expectedSize) {
    ids = new int[expectedSize];
    values = new ArrayList<>(expectedSize);
  }

  void add(int id, V value) {
    int size = values.size();
    if (size == ids.length) {
      ids = Arrays.copyOf(ids, 2 * size + 1);
    }
    ascends &= size == 0 || ids[size - 1] < id;
    ids[size] = id;
    values.add(value);
  }

  /** Ends the adding. Of an id that is stored twice, the first value counts. */
  Map<Integer, V> finished() {
    return ascends ? this : hashed();
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    int index = key instanceof Integer id ? Arrays.binarySearch(ids, 0, size(), id) : -1;
    return index < 0 ? null : values.get(index);
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return get(key) != null;
  }

  @Override
  public boolean containsValue(@Nullable Object value) {
    return values.contains(value);
  }

  @Override
  public void forEach(BiConsumer<? super Integer, ? super V> action) {
    for (int i = 0; i < values.size(); i++) {
      action.accept(ids[i], values.get(i));
    }
  }

  @Override
  public Set<Entry<Integer, V>> entrySet() {
    return Collections.unmodifiableSet(hashed().entrySet());
  }

  private Map<Integer, V> hashed() {
    Map<Integer, V> map = LinkedHashMap.newLinkedHashMap(size());
    forEach(map::putIfAbsent);
    return map;
  }
}
