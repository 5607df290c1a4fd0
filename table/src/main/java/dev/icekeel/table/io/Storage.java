package dev.icekeel.table.io;

import dev.icekeel.table.work.Progress;
import java.util.List;

/**
 * Where a table's files are read from. It has no way to write. Paths are those that the table
 * records; a storage for a moved table redirects them. Safe to use from several threads.
 *
 * <p>Failures are {@link DamagedFileException}s that name the recorded path.
 */
public interface Storage {
  /** Looks the file up in the store now, without reading it. */
  StoredFile open(String path);

  /** Every file at any depth below a folder; nothing if there is no such folder. */
  List<StoredFile> list(String folder, Progress progress);

  /**
   * Where a recorded path is read from, spelled as {@link StoredFile#location()} spells it, whether
   * or not the file exists.
   */
  String resolve(String path);

  /** Whether a recorded path is read from this machine, and not from a URL. */
  default boolean isLocal(String path) {
    return !resolve(path).contains("://");
  }

  /** How many reads are worth having under way at once. */
  default int parallelism() {
    return Runtime.getRuntime().availableProcessors();
  }
}
