package dev.icekeel.catalog.output;

import dev.icekeel.catalog.store.Places;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a path leads, whether or not anything is there yet.
 *
 * @param path the absolute path, with no symbolic link and no {@code ..} left in it
 * @param links where each symbolic link on the way lies
 */
record Destination(Path path, List<Path> links) {

  static Destination of(Path given) throws IOException {
    List<Path> links = new ArrayList<>();
    Path path = Places.follow(given, links);
    return new Destination(path, links);
  }

  boolean exists() {
    return Files.exists(path);
  }

  /** Whether this is the other place, lies in it or holds it, under any of their names. */
  boolean overlaps(Path place) {
    try {
      if (Files.isRegularFile(place) && Files.isRegularFile(path)) {
        return Places.isSame(place.toString(), path.toString());
      }
      Path other = of(place).path();
      return Places.liesIn(path, other) || Places.liesIn(other, path);
    } catch (IOException _) {
      // A link that leads in a circle leads to no file of a table.
      return false;
    }
  }
}
