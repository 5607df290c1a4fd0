package dev.icekeel.diagnose.check.rules.manifests;

import dev.icekeel.diagnose.check.inspection.Columns;
import dev.icekeel.table.avro.PairTest;
import dev.icekeel.table.metadata.Column;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Tests bounds of the commonest types on their bytes, without decoding them, since a large table
 * has tens of millions.
 */
record QuickBoundsCheck(Columns columns) implements PairTest {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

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
          width == 4 && (int) INTS.get(data, lower) <= (int) INTS.get(data, upper);
      case LONG, TIMESTAMP ->
          width == 8 && (long) LONGS.get(data, lower) <= (long) LONGS.get(data, upper);
      case DOUBLE ->
          width == 8 && (double) DOUBLES.get(data, lower) <= (double) DOUBLES.get(data, upper);
      case STRING ->
          isAscii(data, lower, lowerLength)
              && isAscii(data, upper, upperLength)
              && Arrays.compare(data, lower, lower + lowerLength, data, upper, upper + upperLength)
                  <= 0;
      default -> false;
    };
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
