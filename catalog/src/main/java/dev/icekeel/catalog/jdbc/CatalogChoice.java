package dev.icekeel.catalog.jdbc;

import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Optional;

/** A database holds several catalogs, or not the one requested: the user must choose. */
public final class CatalogChoice extends Refusal {
  private final List<String> names;

  CatalogChoice(String database, Optional<String> requested, List<String> names) {
    super(
        database
            + requested
                .map(name -> " has no catalog \"" + name + "\"")
                .orElse(" holds several catalogs")
            + ". Choose with --catalog: "
            + String.join(", ", names)
            + ".");
    this.names = List.copyOf(names);
  }

  public List<String> names() {
    return names;
  }
}
