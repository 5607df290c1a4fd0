package dev.icekeel.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toUnmodifiableList;

import dev.icekeel.catalog.store.ConnectionFailure;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
            .collect(groupingBy(entry -> entry.name().namespace(), toUnmodifiableList()));
    Set<List<String>> withParents = new HashSet<>();
    for (Collection<List<String>> group :
        List.of(namespaces, forbidden.keySet(), this.entries.keySet())) {
      for (List<String> namespace : group) {
        for (int depth = 1; depth <= namespace.size(); depth++) {
          withParents.add(List.copyOf(namespace.subList(0, depth)));
        }
      }
    }
    this.namespaces =
        withParents.stream()
            .sorted(Comparator.comparing(List::getLast))
            .collect(groupingBy(full -> full.subList(0, full.size() - 1), toUnmodifiableList()));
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
