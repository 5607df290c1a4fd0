package dev.icekeel.catalog;

/** A table or view as a catalog lists it. */
public record CatalogEntry(TableName name, Kind kind) {
  public enum Kind {
    TABLE,
    VIEW
  }
}
