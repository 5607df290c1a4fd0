package dev.icekeel.catalog.moved;

import dev.icekeel.catalog.store.Locations;
import dev.icekeel.catalog.store.Store;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.ForwardingFile;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Shows a store as it would be with some files copied into one of its folders. */
public final class OverlayStore implements Store {
  private final Store store;
  private final Map<String, StoredFile> byLocation = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();

  /** Takes the added files by their paths relative to the folder. */
  public OverlayStore(Store store, String folder, Map<String, StoredFile> files) {
    this.store = store;
    files.forEach(
        (relative, file) -> {
          String location = store.resolve(Locations.child(folder, relative));
          byLocation.put(location, new Added(location, location, file));
          names.add(FileNames.of(relative));
        });
  }

  private record Added(String path, String location, StoredFile source) implements ForwardingFile {
    @Override
    public byte[] read(long offset, int length) {
      return source.read(offset, length);
    }
  }

  @Override
  public StoredFile open(String path) {
    StoredFile added =
        names.contains(FileNames.of(path)) ? byLocation.get(store.resolve(path)) : null;
    return added == null ? store.open(path) : new Added(path, added.location(), added);
  }

  @Override
  public List<StoredFile> list(String folder, Progress progress) {
    return with(store.list(folder, progress), folder, _ -> true);
  }

  @Override
  public Children children(String folder, Progress progress) {
    Children own = store.children(folder, progress);
    return new Children(
        own.folders(), with(own.files(), folder, rest -> FileNames.of(rest).equals(rest)));
  }

  @Override
  public String resolve(String path) {
    return store.resolve(path);
  }

  @Override
  public int parallelism() {
    return store.parallelism();
  }

  /** Adds the files below a folder whose relative paths pass the test. */
  private List<StoredFile> with(List<StoredFile> listed, String folder, Predicate<String> wanted) {
    List<StoredFile> files = new ArrayList<>(listed);
    files.removeIf(file -> byLocation.containsKey(file.location()));
    String resolved = store.resolve(folder);
    for (StoredFile added : byLocation.values()) {
      if (Locations.below(resolved, added.location()).filter(wanted).isPresent()) {
        files.add(added);
      }
    }
    return files;
  }
}
