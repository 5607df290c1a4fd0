package dev.icekeel.table.rows;

import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetFooter;
import java.util.List;

/**
 * Tests that Parquet's 8-bit and 16-bit integers, which are stored in 32 bits, are as narrow as
 * their annotation says. Some readers cut off the rest.
 */
public final class NarrowIntegers {
  private NarrowIntegers() {}

  /**
   * Whether the first rows of these top-level columns surely hold no wider value. Nested ones are
   * not searched, and so are not sure.
   */
  public static boolean fit(RowFile file, List<Integer> positions, long rows) {
    ParquetFooter footer = file.footer().orElseThrow();
    for (int leaf : footer.leavesOf(positions)) {
      ParquetField column = footer.columns().get(leaf);
      if (column.logical() instanceof LogicalType.Int type && type.bits() < Integer.SIZE) {
        int position = footer.schema().children().indexOf(column);
        if (position < 0 || !fit(file, position, type, rows)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean fit(RowFile file, int position, LogicalType.Int type, long rows) {
    int least = type.signed() ? -(1 << (type.bits() - 1)) : 0;
    int end = least + (1 << type.bits());
    boolean[] fits = {true};
    file.forEach(
        List.of(position),
        rows,
        row ->
            fits[0] &=
                row.getFirst() == null
                    || (row.getFirst() instanceof Integer value && value >= least && value < end));
    return fits[0];
  }
}
