package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.inspection.Columns;
import dev.icekeel.table.avro.PairTest;
import dev.icekeel.table.metadata.Column;
import java.util.Arrays;

/**
 * Tests bounds of the commonest types on their bytes, without decoding them, since a large table
 * has tens of millions.
 */
record QuickBoundsCheck(Columns columns) implements PairTest {
  @Override
  public boolean passes(
      int id, byte[] data, int lower, int lowerLength, int upper, int upperLength) {
    Column column = columns.prunable(id);
    if (column == null) {
      return true;
    }
    int width = lowerLength == upperLength ? lowerLength : -1;
    return switch (column.type().typeId()) {
      case INTEGER, DATE ->
          width == 4 && littleEndian(data, lower, 4) <= littleEndian(data, upper, 4);
      case LONG, TIMESTAMP ->
          width == 8 && littleEndian(data, lower, 8) <= littleEndian(data, upper, 8);
      case DOUBLE ->
          width == 8
              && Double.longBitsToDouble(littleEndian(data, lower, 8))
                  <= Double.longBitsToDouble(littleEndian(data, upper, 8));
      case STRING ->
          isAscii(data, lower, lowerLength)
              && isAscii(data, upper, upperLength)
              && Arrays.compare(data, lower, lower + lowerLength, data, upper, upper + upperLength)
                  <= 0;
      default -> false;
    };
  }

  /** A signed number, lowest byte first. */
  private static long littleEndian(byte[] data, int start, int width) {
    long number = data[start + width - 1];
    for (int i = start + width - 2; i >= start; i--) {
      number = (number << 8) | (data[i] & 0xff);
    }
    return number;
  }

  private static boolean isAscii(byte[] data, int start, int length) {
    for (int i = start; i < start + length; i++) {
      if (data[i] < 0) {
        return false;
      }
    }
    return true;
  }
}
