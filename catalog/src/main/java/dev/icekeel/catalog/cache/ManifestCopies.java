package dev.icekeel.catalog.cache;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.KeptFiles;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Keeps one source's remote manifests and manifest lists in the download cache. A table must open
 * even where the disk is full or read-only, so a file that cannot be kept is only downloaded again.
 */
public final class ManifestCopies implements KeptFiles, AutoCloseable {
  /** Shrinking the cache lists its folder, which is too slow to do for each file. */
  private static final long BYTES_BETWEEN_SHRINKS = 256L << 20;

  private final Supplier<DownloadCache> cache;
  private final AtomicLong added = new AtomicLong();

  /** The cache is not asked for until a remote file is read. */
  public ManifestCopies(Supplier<DownloadCache> cache) {
    this.cache = cache;
  }

  @Override
  public <T> Reading<T> read(StoredFile file, Function<StoredFile, Reading<T>> decoder) {
    if (file.localPath().isPresent()) {
      return decoder.apply(file);
    }
    try (var pinned = new PinnedCopies(cache.get())) {
      SparseCopy copy;
      try {
        copy = pinned.of(file, "manifest");
      } catch (IOException _) {
        return decoder.apply(file);
      }
      Reading<T> reading =
          Reading.attempt(
              () -> decoder.apply(new CachedFile(file, range -> read(file, range, copy))));
      if (reading.damage().isPresent()) {
        pinned.forget(file.path());
      }
      return reading;
    } finally {
      shrinkAfter(BYTES_BETWEEN_SHRINKS);
    }
  }

  private byte[] read(StoredFile file, ByteRange range, SparseCopy copy) {
    try {
      if (copy.missing(List.of(range)).isEmpty()) {
        return copy.read(range);
      }
    } catch (IOException _) {
      // The store has it too.
    }
    byte[] bytes = file.read(range.offset(), (int) range.length());
    added.addAndGet(bytes.length);
    try {
      for (ByteRange piece : Ranges.pieces(range, SparseCopy.PIECE_BYTES).toList()) {
        int start = (int) (piece.offset() - range.offset());
        copy.write(piece.offset(), Arrays.copyOfRange(bytes, start, start + (int) piece.length()));
      }
    } catch (IOException _) {
      // The next process downloads it again.
    }
    return bytes;
  }

  private void shrinkAfter(long bytes) {
    if (added.getAndUpdate(total -> total > bytes ? 0 : total) > bytes) {
      DownloadCache downloads = cache.get();
      downloads.shrinkTo(downloads.maxBytes());
    }
  }

  @Override
  public void close() {
    shrinkAfter(0);
  }
}
