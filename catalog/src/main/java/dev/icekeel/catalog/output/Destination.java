package dev.icekeel.catalog.output;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Where a path leads, whether or not anything is there yet.
 *
 * @param path the absolute path, with no symbolic link and no {@code ..} left in it
 * @param links where each symbolic link on the way lies
 */
record Destination(Path path, List<Path> links) {
  private static final int MOST_LINKS = 40;

  static Destination of(Path given) throws IOException {
    List<Path> links = new ArrayList<>();
    Path path = follow(given.toAbsolutePath(), links);
    return new Destination(path, links);
  }

  /**
   * Goes a name at a time, as the system does: {@code ..} after a link leaves the link's target.
   */
  private static Path follow(Path absolute, List<Path> links) throws IOException {
    Path reached = Objects.requireNonNull(absolute.getRoot());
    for (Path name : absolute) {
      reached = reached.resolve(name).normalize();
      if (Files.isSymbolicLink(reached)) {
        links.add(reached);
        if (links.size() > MOST_LINKS) {
          throw new FileSystemLoopException(absolute.toString());
        }
        reached = follow(reached.resolveSibling(Files.readSymbolicLink(reached)), links);
      }
    }
    return reached;
  }

  boolean exists() {
    return Files.exists(path);
  }

  /** Whether this is the other place, lies in it or holds it, under any of their names. */
  boolean overlaps(Path place) {
    try {
      if (Files.isRegularFile(place) && Files.isRegularFile(path)) {
        return Files.isSameFile(place, path);
      }
      Path other = of(place).path();
      return liesIn(path, other) || liesIn(other, path);
    } catch (IOException _) {
      // A link that leads in a circle leads to no file of a table.
      return false;
    }
  }

  /** Asks the system too, since mounts and case-insensitive disks give a folder several paths. */
  private static boolean liesIn(Path inner, Path outer) throws IOException {
    if (!Files.exists(outer)) {
      return inner.startsWith(outer);
    }
    for (Path above = inner; above != null; above = above.getParent()) {
      if (Files.exists(above) && Files.isSameFile(above, outer)) {
        return true;
      }
    }
    return false;
  }
}
