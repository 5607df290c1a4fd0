package dev.icekeel.table.io;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/** A file held in memory, for readers that would otherwise ask the store many times. */
public final class LoadedFile implements StoredFile {
  private final StoredFile source;
  private final byte[] content;

  /** Reads the file in one request, refusing one that is longer than the limit. */
  public LoadedFile(StoredFile source, int limit) {
    this.source = source;
    this.content = source.readAll(limit);
  }

  @Override
  public String path() {
    return source.path();
  }

  @Override
  public String location() {
    return source.location();
  }

  @Override
  public long length() {
    return content.length;
  }

  @Override
  public Instant modified() {
    return source.modified();
  }

  @Override
  public String version() {
    return source.version();
  }

  @Override
  public Optional<Path> localPath() {
    return source.localPath();
  }

  @Override
  public byte[] read(long offset, int length) {
    if (offset < 0 || length < 0 || offset > content.length - length) {
      throw Damage.outOfRange(this, offset, length).exception();
    }
    return Arrays.copyOfRange(content, (int) offset, (int) offset + length);
  }
}
