package dev.icekeel.table.io;

import java.util.regex.Pattern;

/** The parts of a recorded path, which is opaque text and is never decoded. */
public final class FileNames {
  private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z][A-Za-z0-9+.-]*:");

  private FileNames() {}

  /** Joins a relative path to a folder, and leaves any other path as it is. */
  public static String resolve(String folder, String path) {
    return ABSOLUTE.matcher(path).lookingAt() || path.startsWith(folder)
        ? path
        : folder.replaceFirst("/+$", "") + "/" + path;
  }

  /** The last segment. */
  public static String of(String path) {
    return path.substring(lastSeparator(path) + 1);
  }

  /** All before the last segment, without the separator. */
  public static String folderOf(String path) {
    return path.substring(0, Math.max(0, lastSeparator(path)));
  }

  private static int lastSeparator(String path) {
    return Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));
  }
}
