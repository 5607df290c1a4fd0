package dev.icekeel.table.io;

/** The parts of a recorded path, which is opaque text and is never decoded. */
public final class FileNames {
  private FileNames() {}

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
