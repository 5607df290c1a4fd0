package dev.icekeel.catalog.folder;

import dev.icekeel.catalog.Concurrently;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.store.Places;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the tables round one that was opened by its own folder. Where its warehouse begins is not
 * known, so the search widens a folder at a time.
 */
public final class NearbyTables {
  /** Enough for a table in three levels of namespaces. */
  private static final int LEVELS_UP = 4;

  private static final int FEW_FOLDERS = 50;
  private static final int LOCAL_FOLDERS = 2_000;
  private static final int REMOTE_FOLDERS = 200;

  private final Store store;
  private final Progress progress;
  private final Set<String> seen = new HashSet<>();
  private final List<Found> found = new ArrayList<>();

  /** A table, named by its path below the nearest folder that holds both it and the opened one. */
  public record Found(TableName name, Pointer pointer) {}

  private NearbyTables(Store store, Progress progress) {
    this.store = store;
    this.progress = progress;
  }

  /** The nearest first. Folders that may not be listed, or are too many, are passed over. */
  public static List<Found> around(String tableFolder, Store store, Progress progress) {
    var search = new NearbyTables(store, progress);
    String given = Locations.withoutTrailingSlash(tableFolder);
    // Either a link or its target may lie in the warehouse.
    Stream.of(given, Places.of(given)).distinct().forEach(search::above);
    return search.found;
  }

  private void above(String tableFolder) {
    // A bucket can be a warehouse, but a whole disk is none.
    int levels = Locations.segments(tableFolder).size() - (Locations.isLocal(tableFolder) ? 1 : 0);
    String root = tableFolder;
    for (int level = 1; level <= Math.min(LEVELS_UP, levels); level++) {
      seen.add(Places.of(root));
      root = FileNames.folderOf(root);
      if (isGeneral(root)) {
        if (level == 1 && foldersIn(root).size() <= FEW_FOLDERS) {
          below(root, 1);
        }
        return;
      }
      below(root, level + 1);
    }
  }

  /**
   * The home and temporary folders hold all sorts of things, so only a few tables right beside the
   * opened one count there.
   */
  private static boolean isGeneral(String folder) {
    return Stream.of("user.home", "java.io.tmpdir")
        .anyMatch(name -> Places.isSame(folder, System.getProperty(name)));
  }

  private void below(String root, int depth) {
    int limit = Locations.isLocal(root) ? LOCAL_FOLDERS : REMOTE_FOLDERS;
    List<String> level = seen.size() < limit ? foldersIn(root) : List.of();
    for (int i = 0; i < depth; i++) {
      List<String> folders = new ArrayList<>();
      for (String folder : FolderCatalog.worthEntering(level)) {
        if (seen.size() < limit && seen.add(Places.of(folder))) {
          folders.add(folder);
        }
      }
      List<List<String>> children =
          Concurrently.map(folders, this::foldersIn, "Looking for other tables", progress);
      level = new ArrayList<>();
      for (int at = 0; at < folders.size(); at++) {
        Optional<String> metadata =
            children.get(at).stream()
                .filter(child -> FileNames.of(child).equals("metadata"))
                .findFirst();
        if (metadata.isPresent()) {
          found.add(
              new Found(
                  FolderCatalog.nameBelow(root, folders.get(at)),
                  new Pointer(Pointer.Target.METADATA_FOLDER, metadata.get(), store)));
        } else {
          level.addAll(children.get(at));
        }
      }
    }
  }

  private List<String> foldersIn(String folder) {
    return Reading.of(() -> store.children(folder, progress))
        .decoded()
        .orElse(Store.Children.NONE)
        .folders();
  }
}
