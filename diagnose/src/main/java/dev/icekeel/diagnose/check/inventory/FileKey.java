package dev.icekeel.diagnose.check.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A path in little memory, with the offset that tells apart the deletion vectors of one file. */
final class FileKey {
  static final long WHOLE_FILE = -1;

  private final String folder;
  private final byte[] name;
  private final long offset;
  private final int hash;

  /** The pool yields one string for all equal folders. */
  FileKey(String path, long offset, UnaryOperator<String> pool) {
    int nameStart = path.lastIndexOf('/') + 1;
    this.folder = pool.apply(path.substring(0, nameStart));
    this.name = path.substring(nameStart).getBytes(UTF_8);
    this.offset = offset;
    this.hash = 31 * (31 * folder.hashCode() + Arrays.hashCode(name)) + Long.hashCode(offset);
  }

  /** With its closing slash. */
  String folder() {
    return folder;
  }

  String name() {
    return new String(name, UTF_8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileKey key
        && hash == key.hash
        && offset == key.offset
        && folder.equals(key.folder)
        && Arrays.equals(name, key.name);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
