package dev.icekeel.table.file.puffin;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/** The deleted positions of one data file. Immutable. */
public final class DeletionVector {
  private static final int MAGIC = 0xD1D33964;

  /** The length, the magic and the checksum. */
  private static final int FRAME_BYTES = 12;

  private static final long MAX_LOW_HALF = 0xffff_ffffL;

  /** Neighbouring positions, both ends included. */
  public record Run(long first, long last) {
    public long length() {
      return last - first + 1;
    }
  }

  /** Collects positions in any order, as a position delete file gives them. */
  public static final class Builder {
    private final SortedMap<Integer, RoaringBitmap> bitmaps = new TreeMap<>();

    public void add(long position) {
      bitmaps
          .computeIfAbsent((int) (position >>> 32), _ -> new RoaringBitmap())
          .add((int) position);
    }

    /** Hands the positions over; the builder is not to be used again. */
    public DeletionVector build() {
      return new DeletionVector(bitmaps);
    }
  }

  /** The low halves of positions, by their high half. */
  private final SortedMap<Integer, RoaringBitmap> bitmaps;

  private DeletionVector(SortedMap<Integer, RoaringBitmap> bitmaps) {
    this.bitmaps = bitmaps;
  }

  /**
   * Reads the blob that a manifest or a Puffin footer points at. It does not look at the footer,
   * which some writers leave out.
   */
  public static Reading<DeletionVector> read(StoredFile file, long offset, long length) {
    return Reading.of(
        () -> {
          if (!new ByteRange(offset, length).liesWithin(0, file.length())) {
            String fault =
                "is %s bytes long, so it has no deletion vector of %s bytes at offset %s"
                    .formatted(file.length(), length, offset);
            throw Damage.corrupt(file.path(), fault).exception();
          }
          Limits.FILE_BYTES.check(length, file.path(), "has a deletion vector of");
          return decode(
              file.read(offset, (int) length),
              fault ->
                  Damage.corrupt(
                      file.path(), "has a deletion vector at offset " + offset + " " + fault));
        });
  }

  /** The range of the blob that starts at this offset, by its own account, if one does. */
  public static Optional<ByteRange> rangeAt(StoredFile file, long offset) {
    if (!new ByteRange(offset, FRAME_BYTES).liesWithin(0, file.length())) {
      return Optional.empty();
    }
    ByteBuffer start = ByteBuffer.wrap(file.read(offset, 8));
    return start.getInt(4) == MAGIC
        ? Optional.of(new ByteRange(offset, Integer.toUnsignedLong(start.getInt(0)) + 8))
        : Optional.empty();
  }

  private static DeletionVector decode(byte[] bytes, Function<String, Damage> damage) {
    ByteBuffer blob = ByteBuffer.wrap(bytes);
    int length = blob.limit();
    if (length < FRAME_BYTES || blob.getInt(4) != MAGIC) {
      throw damage.apply("that lacks the magic bytes D1 D3 39 64").exception();
    }
    long stated = Integer.toUnsignedLong(blob.getInt(0)) + 8;
    if (stated != length) {
      throw damage.apply("of " + stated + " bytes, where " + length + " are recorded").exception();
    }
    var checksum = new CRC32();
    checksum.update(blob.slice(4, length - 8));
    if ((int) checksum.getValue() != blob.getInt(length - 4)) {
      throw damage.apply("that fails its CRC-32 checksum").exception();
    }
    try {
      return new DeletionVector(
          bitmaps(new DataInputStream(new ByteArrayInputStream(bytes, 8, length - FRAME_BYTES))));
    } catch (IOException | RuntimeException e) {
      throw damage.apply("that is not a portable 64-bit Roaring bitmap").exception();
    }
  }

  private static SortedMap<Integer, RoaringBitmap> bitmaps(DataInputStream bytes)
      throws IOException {
    var bitmaps = new TreeMap<Integer, RoaringBitmap>();
    byte[] container = new byte[8192];
    int lastKey = -1;
    for (long left = Long.reverseBytes(bytes.readLong()); left != 0; left--) {
      int key = Integer.reverseBytes(bytes.readInt());
      var bitmap = new RoaringBitmap();
      bitmap.deserialize(bytes, container);
      if (key <= lastKey) {
        throw new IOException("positions out of order");
      }
      bitmaps.put(key, bitmap);
      lastKey = key;
    }
    return bitmaps;
  }

  public long cardinality() {
    return bitmaps.values().stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
  }

  public boolean contains(long position) {
    RoaringBitmap bitmap = bitmaps.get((int) (position >>> 32));
    return bitmap != null && bitmap.contains((int) position);
  }

  /** The deleted positions, ascending. */
  public LongStream positions() {
    return bitmaps.entrySet().stream()
        .flatMapToLong(
            entry -> entry.getValue().stream().mapToLong(low -> position(entry.getKey(), low)));
  }

  /** The position that has so many lower ones before it. */
  public long positionAt(long index) {
    long left = index;
    for (var entry : bitmaps.entrySet()) {
      long count = entry.getValue().getLongCardinality();
      if (left < count) {
        return position(entry.getKey(), entry.getValue().select((int) left));
      }
      left -= count;
    }
    throw new IndexOutOfBoundsException(index);
  }

  /** The deleted positions as ascending stretches of neighbours. */
  public List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    bitmaps.forEach(
        (high, bitmap) -> {
          long first = bitmap.nextValue(0);
          while (first >= 0) {
            long absent = bitmap.nextAbsentValue((int) first);
            long last = absent > first ? absent - 1 : MAX_LOW_HALF;
            runs.add(new Run(position(high, (int) first), position(high, (int) last)));
            first = last == MAX_LOW_HALF ? -1 : bitmap.nextValue((int) (last + 1));
          }
        });
    return runs;
  }

  /** The highest deleted position. */
  public OptionalLong last() {
    long count = cardinality();
    return count == 0 ? OptionalLong.empty() : OptionalLong.of(positionAt(count - 1));
  }

  private static long position(int high, int low) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }
}
