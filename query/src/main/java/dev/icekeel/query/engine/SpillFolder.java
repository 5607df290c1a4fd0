package dev.icekeel.query.engine;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/**
 * Where queries put what does not fit in memory.
 *
 * @param freeBytes the room on the folder's disk, as it is now
 */
public record SpillFolder(Path path, LongSupplier freeBytes) {
  /** A folder that DuckDB creates when it first spills. Its parent must exist. */
  public static SpillFolder at(Path path) {
    return new SpillFolder(path, path.resolveSibling(".").toFile()::getUsableSpace);
  }

  /**
   * Half of the room that the disk would have with nothing spilled. Empty while a running query is
   * near that, since DuckDB rejects a limit that has been passed.
   */
  OptionalLong newLimit() {
    File[] files = path.toFile().listFiles();
    long spilled = files == null ? 0 : Arrays.stream(files).mapToLong(File::length).sum();
    long limit = (freeBytes.getAsLong() + spilled) / 2;
    return spilled <= limit / 2 ? OptionalLong.of(limit) : OptionalLong.empty();
  }
}
