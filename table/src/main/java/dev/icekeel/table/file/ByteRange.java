package dev.icekeel.table.file;

/** A stretch of a file, as some structure claims it: it may lie outside a damaged file. */
public record ByteRange(long offset, long length) {
  public static ByteRange between(long start, long end) {
    return new ByteRange(start, end - start);
  }

  /** The offset just after the last byte. */
  public long end() {
    return offset + length;
  }

  public boolean contains(long position) {
    return position >= offset && position - offset < length;
  }

  /** Whether all of it is inside {@code [start, end)}; safe from overflow. */
  public boolean liesWithin(long start, long end) {
    return offset >= start && offset <= end && length >= 0 && length <= end - offset;
  }
}
