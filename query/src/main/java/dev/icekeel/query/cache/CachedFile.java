package dev.icekeel.query.cache;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** A remote file whose reads pass through a copy on disk. */
record CachedFile(StoredFile source, Function<ByteRange, byte[]> reader) implements StoredFile {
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
    return source.length();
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
    return Optional.empty();
  }

  @Override
  public byte[] read(long offset, int length) {
    var range = new ByteRange(offset, length);
    if (!range.liesWithin(0, length())) {
      throw Damage.outOfRange(this, offset, length).exception();
    }
    return reader.apply(range);
  }
}
