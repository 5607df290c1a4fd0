package dev.icekeel.catalog.source;

import dev.icekeel.catalog.Catalog;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.folder.FolderCatalog;
import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.catalog.folder.SingleTableCatalog;
import dev.icekeel.catalog.jdbc.JdbcCatalog;
import dev.icekeel.catalog.jdbc.SqliteDatabase;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.nio.file.Files;

/**
 * Tells what a path or a store's URL is: a table, one version of it, a database, or a warehouse.
 */
final class PathSources {
  private PathSources() {}

  static Catalog open(String path, SourceSpec spec, Store store, Progress progress) {
    boolean isFolder =
        Locations.isLocal(path) ? Files.isDirectory(Locations.file(path)) : !namesFile(path);
    return isFolder ? folder(path, store, progress) : file(path, spec, store, progress);
  }

  /** A store cannot be asked whether a URL is a folder, so the name decides. */
  static boolean namesFile(String url) {
    return FileNames.of(url.replaceFirst("\\?.*", ""))
        .matches("(?i).*\\.json(\\.\\w+)?|version-hint\\.te?xt");
  }

  private static Catalog folder(String path, Store store, Progress progress) {
    String metadata = Locations.child(path, "metadata");
    if (holdsMetadata(store.children(metadata, progress))) {
      return new SingleTableCatalog(new Pointer(Pointer.Target.METADATA_FOLDER, metadata, store));
    }
    Store.Children children = store.children(path, progress);
    var below = new FolderCatalog(path, store);
    if (holdsMetadata(children)
        && (FileNames.of(path).equals("metadata") || below.allEntries(progress).isEmpty())) {
      return new SingleTableCatalog(new Pointer(Pointer.Target.METADATA_FOLDER, path, store));
    }
    return below;
  }

  private static boolean holdsMetadata(Store.Children children) {
    return children.files().stream().anyMatch(file -> MetadataVersion.isMetadataFile(file.path()));
  }

  private static Catalog file(String path, SourceSpec spec, Store store, Progress progress) {
    StoredFile file = existing(path, store);
    if (file.localPath().isPresent() && SqliteDatabase.isSqlite(file)) {
      return JdbcCatalog.open(
          new SqliteDatabase(file.localPath().get(), !spec.recordedPaths()), spec.catalog(), store);
    }
    if (FileNames.of(path).startsWith("version-hint.")) {
      return folder(FileNames.folderOf(path), store, progress);
    }
    if (!MetadataVersion.isMetadataFile(path) && !saysItIsMetadata(file)) {
      throw new NotATable(file);
    }
    return new SingleTableCatalog(new Pointer(Pointer.Target.FILE, path, store));
  }

  private static boolean saysItIsMetadata(StoredFile file) {
    MetadataVersion version = MetadataVersion.read(file);
    return version.uuid().isPresent() || version.lastUpdatedMillis().isPresent();
  }

  private static StoredFile existing(String path, Store store) {
    try {
      return store.open(path);
    } catch (DamagedFileException e) {
      if (e.damage().kind() != Damage.Kind.MISSING) {
        throw e;
      }
      throw new Refusal(
          path
              + " does not exist. Give a table's folder, a metadata file, a warehouse folder or a catalog.",
          e);
    }
  }
}
