package dev.icekeel.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.manifest.ManifestRecords;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Decoded manifests and manifest lists, shared by every snapshot and open table and bounded by
 * bytes. A file that was overwritten has another key, and damage is never kept.
 */
public final class DecodedCache {
  private static final int BYTES_PER_LISTED_MANIFEST = 700;
  private static final int USUAL_INFLATION = 3;

  private final long maxBytes;
  private final Cache<Key, ManifestRecords> manifests;
  private final Cache<Key, ManifestList> lists;

  private record Key(String location, long length, String version) {}

  /** Takes an eighth of the heap, and 256 MB at most. */
  public DecodedCache() {
    this(Math.min(Runtime.getRuntime().maxMemory() / 8, 256L << 20));
  }

  public DecodedCache(long maxBytes) {
    this.maxBytes = maxBytes;
    manifests = bounded(maxBytes / 4 * 3, ManifestRecords::retainedBytes);
    lists =
        bounded(maxBytes / 4, list -> (list.manifests().size() + 8L) * BYTES_PER_LISTED_MANIFEST);
  }

  Reading<ManifestRecords> manifest(StoredFile file, boolean keep) {
    return read(manifests, file, keep, ManifestRecords::read);
  }

  Reading<ManifestList> manifestList(StoredFile file, boolean keep) {
    return read(lists, file, keep, ManifestList::read);
  }

  /** Keeping manifests that cannot all stay would only push out what others use. */
  boolean hasRoomFor(List<ManifestFile> listed) {
    long stored = listed.stream().mapToLong(manifest -> manifest.length().orElse(0)).sum();
    return stored <= maxBytes / USUAL_INFLATION;
  }

  private static <T> Cache<Key, T> bounded(long maxBytes, ToLongFunction<T> bytes) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(maxBytes)
        .<Key, T>weigher((_, value) -> (int) Math.min(bytes.applyAsLong(value), Integer.MAX_VALUE))
        .build();
  }

  private static <T> Reading<T> read(
      Cache<Key, T> cache,
      StoredFile file,
      boolean keep,
      Function<StoredFile, Reading<T>> decoder) {
    var key = new Key(file.location(), file.length(), file.version());
    T cached = cache.getIfPresent(key);
    if (cached != null) {
      return new Reading.Whole<>(cached);
    }
    Reading<T> reading = decoder.apply(file);
    if (keep && reading instanceof Reading.Whole<T> whole) {
      cache.put(key, whole.value());
    }
    return reading;
  }
}
