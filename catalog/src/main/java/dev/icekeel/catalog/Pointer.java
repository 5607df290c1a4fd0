package dev.icekeel.catalog;

import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.io.StoredFile;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where a catalog says that a table or view is, and the store that reaches it.
 *
 * @param served the catalog's own copy of the metadata file, shown when the store is out of reach
 * @param snapshotId the current snapshot, if the catalog records one beside the file
 */
public record Pointer(
    Target target, String path, Store store, Optional<StoredFile> served, OptionalLong snapshotId) {
  public enum Target {
    /** A metadata file that a catalog committed; the paths in it are followed as engines would. */
    COMMITTED_FILE,
    /** A metadata file that may belong to a copy of its table. */
    FILE,
    /** A folder of metadata files, of which the newest is meant. It too may be a copy. */
    METADATA_FOLDER
  }

  public Pointer(Target target, String path, Store store) {
    this(target, path, store, Optional.empty());
  }

  public Pointer(Target target, String path, Store store, Optional<StoredFile> served) {
    this(target, path, store, served, OptionalLong.empty());
  }
}
