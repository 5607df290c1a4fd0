package dev.icekeel.catalog.cache;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** What one statement reads of remote files. */
public final class Downloads implements LocalCopies, AutoCloseable {
  private static final String WHOLE_CHUNKS = "chunks";

  private final PinnedCopies own;
  private final Optional<PinnedCopies> shared;
  private final Transfers transfers;

  /**
   * Starts with nothing downloaded.
   *
   * @param cache empty to read everything from the store
   * @param folder the statement's own, which its owner deletes
   * @param limit the most bytes to download
   */
  public Downloads(Optional<DownloadCache> cache, Path folder, long limit, Progress progress) {
    own = new PinnedCopies(new DownloadCache(folder, Long.MAX_VALUE));
    shared = cache.map(PinnedCopies::new);
    transfers = new Transfers(limit, progress);
  }

  @Override
  public StoredFile cached(StoredFile file) {
    return through(file, WHOLE_CHUNKS);
  }

  @Override
  public StoredFile excerpts(StoredFile file) {
    return through(file, "excerpts");
  }

  private StoredFile through(StoredFile file, String purpose) {
    if (file.localPath().isPresent()) {
      return file;
    }
    return new CachedFile(
        sourceOf(file),
        range -> {
          try {
            return fill(file, purpose, List.of(range)).read(range);
          } catch (IOException e) {
            throw copiesFor(file).cache().unusable(e);
          }
        });
  }

  @Override
  public Path of(StoredFile file, List<ByteRange> ranges) {
    try {
      return fill(file, WHOLE_CHUNKS, ranges).path();
    } catch (IOException e) {
      throw copiesFor(file).cache().unusable(e);
    }
  }

  private SparseCopy fill(StoredFile file, String purpose, List<ByteRange> ranges)
      throws IOException {
    SparseCopy copy = copiesFor(file).of(file, purpose);
    transfers.fetch(sourceOf(file), ranges, copy);
    return copy;
  }

  /**
   * Keeps nothing of a file that did not decode, since its bytes may have been damaged on the way.
   */
  public void forget(Damage damage) {
    shared.ifPresent(copies -> copies.forget(damage.file()));
  }

  private PinnedCopies copiesFor(StoredFile file) {
    return file.localPath().isPresent() ? own : shared.orElse(own);
  }

  private static StoredFile sourceOf(StoredFile file) {
    return file instanceof CachedFile cached ? cached.source() : file;
  }

  @Override
  public Path temporaryFile() throws IOException {
    return Files.createDirectories(own.cache().folder()).resolve(UUID.randomUUID() + ".parquet");
  }

  @Override
  public void expect(long bytes) {
    transfers.expect(bytes);
  }

  @Override
  public void report(String step, long done, long total) {
    transfers.report(step, done, total);
  }

  @Override
  public void close() {
    try (own) {
      shared.ifPresent(PinnedCopies::close);
    }
    if (transfers.hasBegun()) {
      shared.map(PinnedCopies::cache).ifPresent(cache -> cache.shrinkTo(cache.maxBytes()));
    }
  }
}
