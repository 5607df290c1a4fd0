package dev.icekeel.query.relation;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Refusal;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The local files that a statement reads. DuckDB opens them by name, again and again, so only a
 * look afterwards tells that it read the versions that were verified.
 */
final class WatchedFiles {
  /** Between batches of rows, looking takes at most a tenth of the time. */
  private static final int PAUSE_FACTOR = 10;

  private static final boolean HAS_CHANGE_TIME =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  private final Map<Path, Watched> files = new ConcurrentHashMap<>();
  private volatile long nextLook = System.nanoTime();

  private record Watched(String recordedPath, Stamp stamp) {}

  /**
   * A copy can keep a file's length and time of modification, but not its identity or time of
   * change.
   */
  private record Stamp(long length, Instant modified, String identity, FileTime changed) {}

  void add(StoredFile file) {
    file.localPath()
        .ifPresent(
            path -> {
              Stamp now =
                  stampOf(path)
                      .filter(
                          stamp ->
                              stamp.length() == file.length()
                                  && stamp.modified().equals(file.modified()))
                      .orElseThrow(() -> changed(file.path()));
              files.putIfAbsent(path, new Watched(file.path(), now));
            });
  }

  void requireUnchanged() {
    long start = System.nanoTime();
    files.forEach(
        (path, watched) -> {
          if (!stampOf(path).equals(Optional.of(watched.stamp()))) {
            throw changed(watched.recordedPath());
          }
        });
    long end = System.nanoTime();
    nextLook = end + (end - start) * PAUSE_FACTOR;
  }

  boolean isDue() {
    return System.nanoTime() - nextLook >= 0;
  }

  private static Optional<Stamp> stampOf(Path path) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      FileTime changed =
          HAS_CHANGE_TIME ? (FileTime) Files.getAttribute(path, "unix:ctime") : file.creationTime();
      return Optional.of(
          new Stamp(
              file.size(),
              file.lastModifiedTime().toInstant(),
              String.valueOf(file.fileKey()),
              changed));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private static Refusal changed(String path) {
    return Damage.unreachable(
            path, "was replaced or removed while the query read it. Run the query again")
        .exception();
  }
}
