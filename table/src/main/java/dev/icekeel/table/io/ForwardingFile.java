package dev.icekeel.table.io;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** A file that is another one, except for how it is read. */
public interface ForwardingFile extends StoredFile {
  StoredFile source();

  @Override
  default String path() {
    return source().path();
  }

  @Override
  default String location() {
    return source().location();
  }

  @Override
  default long length() {
    return source().length();
  }

  @Override
  default Instant modified() {
    return source().modified();
  }

  @Override
  default String version() {
    return source().version();
  }

  @Override
  default Optional<Path> localPath() {
    return source().localPath();
  }
}
