package dev.icekeel.catalog.moved;

import dev.icekeel.catalog.store.Locations;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads what is recorded below one folder from another. */
public record PathMapping(String from, String to) {
  /** Where the mapping with the longest matching folder sends a path. */
  public static Optional<String> apply(List<PathMapping> mappings, String path) {
    return mappings.stream()
        .sorted(Comparator.comparingInt(mapping -> -Locations.canonical(mapping.from).length()))
        .flatMap(
            mapping ->
                Locations.below(mapping.from, path)
                    .map(rest -> Locations.child(mapping.to, rest))
                    .stream())
        .findFirst();
  }
}
