package dev.icekeel.catalog;

import dev.icekeel.table.work.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A catalog that fetches all its names when first asked, and keeps them until refreshed. */
public abstract class ListedCatalog implements Catalog {
  private volatile @Nullable NameListing listing;

  protected abstract NameListing list(Progress progress);

  @Override
  public final List<List<String>> namespaces(List<String> parent, Progress progress) {
    return listing(progress).namespaces(parent);
  }

  @Override
  public final List<CatalogEntry> entries(List<String> namespace, Progress progress) {
    return listing(progress).entries(namespace);
  }

  @Override
  public final void refresh() {
    listing = null;
  }

  private synchronized NameListing listing(Progress progress) {
    NameListing known = listing;
    if (known == null) {
      known = list(progress);
      listing = known;
    }
    return known;
  }
}
