package dev.icekeel.catalog;

import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Lists tables and says where each one is. It has no way to write. Calls may be slow, may come from
 * several threads, and fail with a {@link Refusal}.
 */
public interface Catalog extends AutoCloseable {
  /** The namespaces directly below a parent, each in full. The root is the empty list. */
  List<List<String>> namespaces(List<String> parent, Progress progress);

  /** The tables and views directly in a namespace, which may be the root. */
  List<CatalogEntry> entries(List<String> namespace, Progress progress);

  /** Looks up the table or view of exactly this name, afresh each time. */
  Optional<Pointer> locate(TableName name, Progress progress);

  default boolean contains(TableName name, Progress progress) {
    return locate(name, progress).isPresent();
  }

  /** Every table and view that this identity may list, sorted by name. */
  default List<CatalogEntry> allEntries(Progress progress) {
    return allEntries(_ -> {}, progress);
  }

  /** The same, telling of each namespace that was left out because listing it is forbidden. */
  default List<CatalogEntry> allEntries(Consumer<List<String>> forbidden, Progress progress) {
    return CatalogWalk.entries(this, forbidden, progress);
  }

  /** The first few tables that a search meets, without listing the rest. */
  default List<TableName> someTables(int limit, Progress progress) {
    return CatalogWalk.someTables(this, limit, progress);
  }

  /** The names of the other catalogs that are kept in the same database. */
  default List<String> otherCatalogs() {
    return List.of();
  }

  /** Forgets what was listed, so that the next listing is up to date. */
  default void refresh() {}

  @Override
  default void close() {}
}
