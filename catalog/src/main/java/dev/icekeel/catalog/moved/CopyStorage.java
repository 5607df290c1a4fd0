package dev.icekeel.catalog.moved;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.icekeel.catalog.store.Locations;
import dev.icekeel.table.DecodedCache;
import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Storage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a copied table from the copy's folder: never from the original, and never from another file
 * of the same name.
 */
final class CopyStorage implements Storage {
  private final CopyLayout layout;
  private final Storage store;
  private final Supplier<Map<String, Damage>> findNamesakes;
  private @Nullable Map<String, Damage> namesakes;

  /** For each file opened, by a hash to save memory: the recorded folder that stood for ours. */
  private final Map<Long, String> origins = new ConcurrentHashMap<>();

  private CopyStorage(
      CopyLayout layout, Storage store, Supplier<Map<String, Damage>> findNamesakes) {
    this.layout = layout;
    this.store = store;
    this.findNamesakes = findNamesakes;
  }

  static CopyStorage of(
      CopyLayout layout, Storage store, String metadataFile, Optional<TableMetadata> metadata) {
    return new CopyStorage(
        layout,
        store,
        () -> {
          if (metadata.isEmpty()) {
            return Map.of();
          }
          var cache = new DecodedCache();
          try {
            var trusting = new CopyStorage(layout, store, Map::of);
            return SameNamedFiles.in(
                new Table(metadataFile, store.open(metadataFile), metadata.get(), trusting, cache),
                layout,
                store);
          } finally {
            cache.clear();
          }
        });
  }

  @Override
  public StoredFile open(String path) {
    if (layout.isInCopy(path)) {
      return store.open(path);
    }
    CopyLayout.Place place = layout.placeOf(path);
    namesakeAt(place, path).ifPresent(Damage::refuse);
    StoredFile file = RedirectedFile.open(path, layout.pathOf(place.tail()), store);
    requireUnambiguous(path, place.tail());
    return file;
  }

  @Override
  public List<StoredFile> list(String path, Progress progress) {
    if (layout.isInCopy(path)) {
      return store.list(path, progress);
    }
    return layout
        .belowLocation(path)
        .map(rest -> store.list(layout.pathOf(rest), progress))
        .orElse(List.of());
  }

  @Override
  public String resolve(String path) {
    if (layout.isInCopy(path)) {
      return store.resolve(path);
    }
    CopyLayout.Place place = layout.placeOf(path);
    // A file that the copy lacks gets a place of its own, where nothing lies.
    String tail =
        namesakeAt(place, path).isPresent()
            ? "missing/" + String.join("/", Locations.segments(path))
            : place.tail();
    return store.resolve(layout.pathOf(tail));
  }

  @Override
  public int parallelism() {
    return store.parallelism();
  }

  /**
   * Files of a metadata folder are not held up, or opening the table would read its whole history.
   */
  private Optional<Damage> namesakeAt(CopyLayout.Place place, String path) {
    return place.isGuess() && !FileNames.of(FileNames.folderOf(path)).equals("metadata")
        ? Optional.ofNullable(namesakes().get(path))
        : Optional.empty();
  }

  private synchronized Map<String, Damage> namesakes() {
    if (namesakes == null) {
      namesakes = findNamesakes.get();
    }
    return namesakes;
  }

  /** Refuses a path if a different recorded path was read from the same file of the copy. */
  private void requireUnambiguous(String path, String tail) {
    String recorded = Locations.canonical(path);
    String origin = recorded.substring(0, Math.max(0, recorded.length() - tail.length())).intern();
    long key = UUID.nameUUIDFromBytes(tail.getBytes(UTF_8)).getLeastSignificantBits();
    String first = origins.putIfAbsent(key, origin);
    if (first != null && !first.equals(origin) && !CopyLayout.isSame(first, origin)) {
      CopyLayout.ambiguity(path, first + tail, layout.pathOf(tail)).refuse();
    }
  }
}
