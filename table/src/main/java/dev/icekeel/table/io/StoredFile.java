package dev.icekeel.table.io;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** One version of a file that exists. Failures are {@link DamagedFileException}s. */
public interface StoredFile {
  /** The path that was asked for, which messages quote. */
  String path();

  /** Where the bytes really are: an absolute local path or a URL. */
  String location();

  /** The real length, which may differ from the recorded one. */
  long length();

  Instant modified();

  /** Changes when the file is overwritten: an ETag, or the time of modification. */
  String version();

  /** Present if the file is on this machine. */
  Optional<Path> localPath();

  /** Exactly these bytes; a range that leaves the file is damage. */
  byte[] read(long offset, int length);

  /** The whole file, refused at once if it is longer than the limit. */
  default byte[] readAll(int limit) {
    if (length() > limit) {
      throw Damage.unsupported(
              path(), "is larger than the limit of " + (limit >> 20) + " MB for its kind")
          .exception();
    }
    return read(0, (int) length());
  }
}
