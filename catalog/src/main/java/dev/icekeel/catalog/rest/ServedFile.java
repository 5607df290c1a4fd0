package dev.icekeel.catalog.rest;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/** A metadata file's contents as the catalog sent them, which need not be the file's very bytes. */
final class ServedFile implements StoredFile {
  private final String path;
  private final byte[] bytes;
  private final Instant received;

  ServedFile(String path, byte[] bytes, Instant received) {
    this.path = path;
    this.bytes = bytes;
    this.received = received;
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public String location() {
    return path;
  }

  @Override
  public long length() {
    return bytes.length;
  }

  @Override
  public Instant modified() {
    return received;
  }

  @Override
  public String version() {
    return "served-" + Arrays.hashCode(bytes);
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.empty();
  }

  @Override
  public byte[] read(long offset, int length) {
    if (offset < 0 || length < 0 || offset > bytes.length - length) {
      throw Damage.outOfRange(this, offset, length).exception();
    }
    return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
  }
}
