package dev.icekeel.catalog.moved;

import dev.icekeel.catalog.store.Locations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads what is recorded below one folder from another. */
public record PathMapping(String from, String to) {
  /** Returns where the mapping with the longest matching folder sends a path. */
  public static Optional<String> apply(List<PathMapping> mappings, String path) {
    List<PathMapping> longestFirst = new ArrayList<>(mappings);
    longestFirst.sort(
        Comparator.comparingInt(mapping -> -Locations.canonical(mapping.from).length()));
    for (PathMapping mapping : longestFirst) {
      Optional<String> rest = Locations.below(mapping.from, path);
      if (rest.isPresent()) {
        return Optional.of(Locations.child(mapping.to, rest.get()));
      }
    }
    return Optional.empty();
  }
}
