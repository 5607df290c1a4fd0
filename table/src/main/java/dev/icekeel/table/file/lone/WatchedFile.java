package dev.icekeel.table.file.lone;

import dev.icekeel.table.Progress;
import dev.icekeel.table.io.StoredFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** Lets a reader that knows nothing of {@link Progress} be cancelled between two reads. */
record WatchedFile(StoredFile file, Progress progress) implements StoredFile {
  @Override
  public byte[] read(long offset, int length) {
    progress.checkCancelled();
    return file.read(offset, length);
  }

  @Override
  public String path() {
    return file.path();
  }

  @Override
  public String location() {
    return file.location();
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public Instant modified() {
    return file.modified();
  }

  @Override
  public String version() {
    return file.version();
  }

  @Override
  public Optional<Path> localPath() {
    return file.localPath();
  }
}
