package dev.icekeel.table.file;

import dev.icekeel.table.io.StoredFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The end of a file, fetched once, since each request to an object store costs a round trip. */
public final class FileTail {
  private static final int LEAST_BYTES = 1024;
  private static final int GUESS_BYTES = 64 * 1024;

  private final StoredFile file;
  private final long start;
  private final byte[] bytes;

  public FileTail(StoredFile file) {
    this.file = file;
    // A guess that is large for its file would cost a one-column query more than the column does.
    this.start =
        Math.max(0, file.length() - Math.clamp(file.length() / 1024, LEAST_BYTES, GUESS_BYTES));
    this.bytes = file.length() == 0 ? new byte[0] : file.read(start, (int) (file.length() - start));
  }

  public boolean endsWith(Magic magic) {
    return magic.isAt(bytes, bytes.length - magic.length());
  }

  /** The little-endian int that starts so many bytes before the end. */
  public int intBeforeEnd(int distance) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - distance);
  }

  /** Any range inside the file; only one that starts before the tail is fetched. */
  public byte[] read(ByteRange range) {
    return range.liesWithin(start, file.length())
        ? Arrays.copyOfRange(bytes, (int) (range.offset() - start), (int) (range.end() - start))
        : file.read(range.offset(), Math.toIntExact(range.length()));
  }
}
