package dev.icekeel.catalog.cache;

import dev.icekeel.table.io.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The copies that one statement uses of a cache. The folder is not touched until one is needed. */
final class PinnedCopies implements AutoCloseable {
  private static final int ATTEMPTS = 500;

  private final DownloadCache cache;
  private final Map<String, SparseCopy> copies = new HashMap<>();
  private final Map<String, List<SparseCopy>> byPath = new HashMap<>();
  private @Nullable CacheLocks pins;
  private boolean isClosed;

  PinnedCopies(DownloadCache cache) {
    this.cache = cache;
  }

  DownloadCache cache() {
    return cache;
  }

  synchronized SparseCopy of(StoredFile file, String purpose) throws IOException {
    if (isClosed) {
      throw new CancellationException();
    }
    String name = DownloadCache.nameOf(file, purpose);
    SparseCopy copy = copies.get(name);
    if (copy == null) {
      if (pins == null) {
        pins = cache.prepare();
      }
      pin(pins, name);
      try {
        copy = new SparseCopy(cache.folder(), name);
        copy.prepare(file.length());
      } catch (IOException e) {
        pins.unpin(name);
        throw e;
      }
      copies.put(name, copy);
      byPath.computeIfAbsent(file.path(), _ -> new ArrayList<>()).add(copy);
    }
    return copy;
  }

  synchronized void forget(String path) {
    try {
      for (SparseCopy copy : byPath.getOrDefault(path, List.of())) {
        copy.forget();
      }
    } catch (IOException e) {
      throw cache.unusable(e);
    }
  }

  private static void pin(CacheLocks pins, String name) throws IOException {
    for (int attempt = 0; !pins.tryPin(name); attempt++) {
      if (attempt == ATTEMPTS) {
        throw new IOException("another process keeps it locked");
      }
      try {
        Thread.sleep(10);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    try {
      for (String name : copies.keySet()) {
        Objects.requireNonNull(pins).unpin(name);
      }
    } catch (IOException e) {
      throw cache.unusable(e);
    } finally {
      copies.clear();
      byPath.clear();
    }
  }
}
