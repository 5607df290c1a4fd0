package dev.icekeel.table.file.puffin;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalLong;

/** Reads the estimate out of an Apache DataSketches compact theta sketch. */
public final class ThetaSketch {
  private static final int SERIAL_VERSION = 3;
  private static final int COMPACT_FAMILY = 3;
  private static final int EMPTY_FLAG = 4;

  private ThetaSketch() {}

  /** The number of distinct values; absent unless the bytes are such a sketch, of version 3. */
  public static OptionalLong estimate(ByteBuffer content) {
    ByteBuffer sketch = content.slice().order(ByteOrder.LITTLE_ENDIAN);
    if (sketch.limit() < 8 || sketch.get(1) != SERIAL_VERSION || sketch.get(2) != COMPACT_FAMILY) {
      return OptionalLong.empty();
    }
    if ((sketch.get(5) & EMPTY_FLAG) != 0) {
      return OptionalLong.of(0);
    }
    int preambleLongs = sketch.get(0) & 0x3f;
    int hashes = sketch.limit() / 8 - preambleLongs;
    if (preambleLongs == 1) {
      return hashes == 1 ? OptionalLong.of(1) : OptionalLong.empty();
    }
    if (preambleLongs == 0 || hashes < 0 || hashes != sketch.getInt(8)) {
      return OptionalLong.empty();
    }
    // The sketch keeps the hashes below theta, which is a fraction of the whole range of hashes.
    long theta = preambleLongs > 2 ? sketch.getLong(16) : Long.MAX_VALUE;
    return theta > 0
        ? OptionalLong.of((long) (hashes / ((double) theta / Long.MAX_VALUE)))
        : OptionalLong.empty();
  }
}
