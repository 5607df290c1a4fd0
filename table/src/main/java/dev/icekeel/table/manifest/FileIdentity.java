package dev.icekeel.table.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What tells listed files apart: the recorded path and, for the deletion vectors of one Puffin
 * file, the offset. It takes little memory, since an index of history holds millions.
 */
public final class FileIdentity {
  private static final long WHOLE_FILE = -1;

  private final String folder;
  private final byte[] name;
  private final long offset;
  private final int hash;

  private FileIdentity(String path, long offset, UnaryOperator<String> pool) {
    int nameStart = path.lastIndexOf('/') + 1;
    this.folder = pool.apply(path.substring(0, nameStart));
    this.name = path.substring(nameStart).getBytes(UTF_8);
    this.offset = offset;
    this.hash = 31 * (31 * folder.hashCode() + Arrays.hashCode(name)) + Long.hashCode(offset);
  }

  public static FileIdentity of(ManifestEntry entry) {
    return of(entry.file());
  }

  public static FileIdentity of(ContentFile file) {
    return of(file, UnaryOperator.identity());
  }

  /** The pool yields one string for all equal folders. */
  public static FileIdentity of(ContentFile file, UnaryOperator<String> pool) {
    long offset = file.isDeletionVector() ? file.contentOffset().orElse(0) : WHOLE_FILE;
    return new FileIdentity(file.path(), offset, pool);
  }

  /** Of a file that is not a deletion vector. */
  public static FileIdentity ofPath(String path) {
    return new FileIdentity(path, WHOLE_FILE, UnaryOperator.identity());
  }

  /** Of the deletion vector that starts at an offset of a Puffin file. */
  public static FileIdentity ofVector(String path, long offset) {
    return new FileIdentity(path, offset, UnaryOperator.identity());
  }

  public String path() {
    return folder + name();
  }

  /** With its closing slash. */
  public String folder() {
    return folder;
  }

  public String name() {
    return new String(name, UTF_8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileIdentity that
        && hash == that.hash
        && offset == that.offset
        && folder.equals(that.folder)
        && Arrays.equals(name, that.name);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
