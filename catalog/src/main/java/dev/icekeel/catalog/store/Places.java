package dev.icekeel.catalog.store;

import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells where paths lead, so that two spellings of one place compare as equal: {@code s3a} and
 * {@code s3}, {@code file:} and none, doubled slashes, {@code ..} and links. A place is only for
 * comparing, since an object store would take it for another key. An instance remembers the folders
 * that it has seen.
 */
public final class Places {
  private final Map<String, String> folders = new ConcurrentHashMap<>();

  /** The place of a file. For many files of a folder, this is cheaper than {@link #of}. */
  public String ofFile(String path) {
    String name = FileNames.of(path);
    String folder = path.substring(0, path.length() - name.length());
    String place = Locations.child(folders.computeIfAbsent(folder, Places::of), name);
    return onThisMachine(place).filter(Files::isSymbolicLink).map(Places::real).orElse(place);
  }

  /** The place of a file or folder, whether or not it exists. */
  public static String of(String path) {
    return onThisMachine(path).map(Places::real).orElseGet(() -> normalised(path));
  }

  private static Optional<Path> onThisMachine(String path) {
    return Locations.isRemote(path)
        ? Optional.empty()
        : Reading.of(() -> Locations.file(path)).decoded();
  }

  /** Follows the links in as much of a path as exists. */
  private static String real(Path path) {
    Path absolute = path.toAbsolutePath();
    Path existing = absolute;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    try {
      return Locations.plain(
          existing.toRealPath().resolve(existing.relativize(absolute)).normalize().toString());
    } catch (IOException _) {
      return Locations.plain(absolute.normalize().toString());
    }
  }

  private static String normalised(String url) {
    String canonical = Locations.canonical(url);
    Deque<String> kept = new ArrayDeque<>();
    for (String segment : Locations.segments(canonical)) {
      if (segment.equals("..")) {
        kept.pollLast();
      } else {
        kept.add(segment);
      }
    }
    String store = canonical.replaceFirst("(?s)^([^/]*(//[^/]*)?).*", "$1");
    return Locations.child(store, String.join("/", kept));
  }
}
