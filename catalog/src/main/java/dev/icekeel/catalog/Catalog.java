package dev.icekeel.catalog;

import dev.icekeel.table.Progress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Lists tables and says where each one is. It has no way to write. Calls may be slow, may come from
 * several threads, and fail with a {@link Refusal}.
 */
public interface Catalog extends AutoCloseable {
  /** The namespaces directly below a parent, each in full. The root is the empty list. */
  List<List<String>> namespaces(List<String> parent, Progress progress);

  /** The tables and views directly in a namespace, which may be the root. */
  List<CatalogEntry> entries(List<String> namespace, Progress progress);

  /** Asks afresh where the table or view of exactly this name is. */
  Optional<Pointer> locate(TableName name, Progress progress);

  default boolean contains(TableName name, Progress progress) {
    return locate(name, progress).isPresent();
  }

  /** Every table and view, sorted by name. */
  default List<CatalogEntry> allEntries(Progress progress) {
    List<CatalogEntry> found = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>();
    Deque<List<String>> pending = new ArrayDeque<>(List.of(List.of()));
    while (!pending.isEmpty()) {
      progress.checkCancelled();
      progress.report("Listing tables", found.size(), 0);
      List<String> namespace = pending.remove();
      found.addAll(entries(namespace, progress));
      namespaces(namespace, progress).stream().filter(seen::add).forEach(pending::add);
    }
    found.sort(Comparator.comparing(CatalogEntry::name));
    return found;
  }

  /** Forgets what was listed, so that the next listing is up to date. */
  default void refresh() {}

  @Override
  default void close() {}
}
