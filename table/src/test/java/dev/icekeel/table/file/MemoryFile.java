package dev.icekeel.table.file;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.LocalFile;
import dev.icekeel.table.io.StoredFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/** A file of given bytes, for tests that try thousands of variations. */
public final class MemoryFile implements StoredFile {
  private final String path;
  private final byte[] bytes;

  public MemoryFile(String path, byte[] bytes) {
    this.path = path;
    this.bytes = bytes;
  }

  public byte[] bytes() {
    return bytes;
  }

  @Override
  public String path() {
    return path;
  }

  public static MemoryFile of(Path file) {
    StoredFile stored = LocalFile.open(file);
    return new MemoryFile(String.valueOf(file.getFileName()), stored.readAll(1 << 26));
  }

  public MemoryFile cutTo(int length) {
    return new MemoryFile(path, Arrays.copyOf(bytes, length));
  }

  /** With other bytes from an offset on, which counts from the end if it is negative. */
  public MemoryFile with(int offset, int... values) {
    byte[] changed = bytes.clone();
    for (int i = 0; i < values.length; i++) {
      changed[Math.floorMod(offset, bytes.length) + i] = (byte) values[i];
    }
    return new MemoryFile(path, changed);
  }

  public MemoryFile without(int from, int to) {
    byte[] kept = Arrays.copyOf(bytes, bytes.length - (to - from));
    System.arraycopy(bytes, to, kept, from, bytes.length - to);
    return new MemoryFile(path, kept);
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
    return Instant.EPOCH;
  }

  @Override
  public String version() {
    return Integer.toString(Arrays.hashCode(bytes));
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.empty();
  }

  @Override
  public byte[] read(long offset, int length) {
    if (!new ByteRange(offset, length).liesWithin(0, bytes.length)) {
      throw Damage.corrupt(path, "has no such bytes").exception();
    }
    return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
  }
}
