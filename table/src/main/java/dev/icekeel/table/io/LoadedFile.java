package dev.icekeel.table.io;

import java.util.Arrays;

/** A file held in memory, for readers that would otherwise ask the store many times. */
public final class LoadedFile implements ForwardingFile {
  private final StoredFile source;
  private final byte[] content;

  /** Reads the file in one request, refusing one that is longer than the limit. */
  private LoadedFile(StoredFile source, int limit) {
    this.source = source;
    this.content = source.readAll(limit);
  }

  /** Loads a manifest or manifest list. */
  public static LoadedFile withinLimit(StoredFile source) {
    Limits.FILE_BYTES.check(source.length(), source.path(), "takes");
    return new LoadedFile(source, Limits.FILE_BYTES.value());
  }

  /** The bytes themselves, not a copy: the caller must leave them as they are. */
  public byte[] content() {
    return content;
  }

  @Override
  public StoredFile source() {
    return source;
  }

  @Override
  public long length() {
    return content.length;
  }

  @Override
  public byte[] read(long offset, int length) {
    if (offset < 0 || length < 0 || offset > content.length - length) {
      throw Damage.outOfRange(this, offset, length).exception();
    }
    return Arrays.copyOfRange(content, (int) offset, (int) offset + length);
  }
}
