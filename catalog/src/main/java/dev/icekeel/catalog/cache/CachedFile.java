package dev.icekeel.catalog.cache;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.ForwardingFile;
import dev.icekeel.table.io.StoredFile;
import java.util.function.Function;

/** A remote file whose reads pass through a copy on disk. */
record CachedFile(StoredFile source, Function<ByteRange, byte[]> reader) implements ForwardingFile {

  @Override
  public byte[] read(long offset, int length) {
    var range = new ByteRange(offset, length);
    if (!range.liesWithin(0, length())) {
      throw Damage.outOfRange(this, offset, length).exception();
    }
    return reader.apply(range);
  }
}
