package dev.icekeel.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.icekeel.table.io.KeptFiles;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.manifest.ManifestRecords;
import dev.icekeel.table.work.MemoryBudget;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * One source's decoded manifests and manifest lists, which its tables and snapshots share. All
 * sources draw on the one {@link MemoryBudget#CACHE_BYTES}, but none sees another's files, since
 * two stores may use the same names. A file that was overwritten has another key, and damage is
 * never kept.
 */
public final class DecodedCache {
  private static final int BYTES_PER_LISTED_MANIFEST = 700;
  private static final int USUAL_INFLATION = 3;

  private static final Cache<Key, ManifestRecords> MANIFESTS =
      bounded(MemoryBudget.CACHE_BYTES / 4 * 3, ManifestRecords::retainedBytes);
  private static final Cache<Key, ManifestList> LISTS =
      bounded(
          MemoryBudget.CACHE_BYTES / 4,
          list -> (list.manifests().size() + 8L) * BYTES_PER_LISTED_MANIFEST);

  private final KeptFiles downloads;
  private final Map<String, FalseStatistics> falseStatistics = new ConcurrentHashMap<>();

  private record Key(DecodedCache owner, String location, long length, String version) {}

  /** A cache that has only memory. */
  public DecodedCache() {
    this(KeptFiles.NONE);
  }

  /** A cache that looks among the kept files for what it does not have in memory. */
  public DecodedCache(KeptFiles downloads) {
    this.downloads = downloads;
  }

  Reading<ManifestRecords> manifest(StoredFile file, boolean keep) {
    return read(MANIFESTS, file, keep, ManifestRecords::read);
  }

  Reading<ManifestList> manifestList(StoredFile file, boolean keep) {
    return read(LISTS, file, keep, ManifestList::read);
  }

  /** Whether these manifests can all stay. Keeping more would only push out what others use. */
  boolean hasRoomFor(List<ManifestFile> listed) {
    long stored = listed.stream().mapToLong(manifest -> manifest.length().orElse(0)).sum();
    return stored <= MemoryBudget.CACHE_BYTES / USUAL_INFLATION;
  }

  /** What is known of a table's files outlasts a refresh, like the files themselves. */
  FalseStatistics falseStatistics(String table) {
    return falseStatistics.computeIfAbsent(table, _ -> new FalseStatistics());
  }

  /** Gives this source's share of the budget back. */
  public void clear() {
    MANIFESTS.asMap().keySet().removeIf(key -> key.owner().equals(this));
    LISTS.asMap().keySet().removeIf(key -> key.owner().equals(this));
  }

  private static <T> Cache<Key, T> bounded(long maxBytes, ToLongFunction<T> bytes) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(maxBytes)
        .<Key, T>weigher((_, value) -> (int) Math.min(bytes.applyAsLong(value), Integer.MAX_VALUE))
        .build();
  }

  private <T> Reading<T> read(
      Cache<Key, T> cache,
      StoredFile file,
      boolean keep,
      Function<StoredFile, Reading<T>> decoder) {
    var key = new Key(this, file.location(), file.length(), file.version());
    T cached = cache.getIfPresent(key);
    if (cached != null) {
      return new Reading.Whole<>(cached);
    }
    Reading<T> reading = downloads.read(file, decoder);
    if (keep && reading instanceof Reading.Whole<T> whole) {
      cache.put(key, whole.value());
    }
    return reading;
  }
}
