package dev.icekeel.catalog;

import dev.icekeel.catalog.store.ConnectionFailure;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All of a catalog's names, for a catalog that learns them in one go. */
public final class NameListing {
  private final Map<List<String>, List<CatalogEntry>> entries;
  private final Map<List<String>, List<List<String>>> namespaces;
  private final Map<List<String>, String> forbidden;

  /** The namespaces need name only those that hold no table. */
  public NameListing(Collection<CatalogEntry> entries, Collection<List<String>> namespaces) {
    this(entries, namespaces, Map.of());
  }

  /** With the namespaces that may not be listed, and why. */
  public NameListing(
      Collection<CatalogEntry> entries,
      Collection<List<String>> namespaces,
      Map<List<String>, String> forbidden) {
    this.forbidden = Map.copyOf(forbidden);
    this.entries =
        entries.stream()
            .sorted(Comparator.comparing(CatalogEntry::name))
            .collect(
                Collectors.groupingBy(
                    entry -> entry.name().namespace(), Collectors.toUnmodifiableList()));
    this.namespaces =
        Stream.of(namespaces, forbidden.keySet(), this.entries.keySet())
            .flatMap(Collection::stream)
            .flatMap(
                full ->
                    IntStream.rangeClosed(1, full.size())
                        .mapToObj(depth -> List.copyOf(full.subList(0, depth))))
            .distinct()
            .sorted(Comparator.comparing(List::getLast))
            .collect(
                Collectors.groupingBy(
                    full -> full.subList(0, full.size() - 1), Collectors.toUnmodifiableList()));
  }

  List<List<String>> namespaces(List<String> parent) {
    return namespaces.getOrDefault(parent, List.of());
  }

  List<CatalogEntry> entries(List<String> namespace) {
    String why = forbidden.get(namespace);
    if (why != null) {
      throw new ConnectionFailure.Forbidden(ConnectionFailure.Stage.LIST, why);
    }
    return entries.getOrDefault(namespace, List.of());
  }
}
