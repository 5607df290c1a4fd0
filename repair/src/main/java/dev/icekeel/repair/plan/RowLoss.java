package dev.icekeel.repair.plan;

import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Range;
import java.util.List;

/**
 * The rows that an option gives up.
 *
 * @param isExact false if the count is an upper limit
 * @param partitions those that hold the rows, as in "day=2026-03-01"
 * @param keyRanges where the rows lie by the table's identifier, sort or first column
 */
public record RowLoss(
    long rows, boolean isExact, List<String> partitions, List<KeyRange> keyRanges) {
  public static final RowLoss NONE = new RowLoss(0, true, List.of(), List.of());

  /** The span of one column over the lost rows. */
  public record KeyRange(String column, Range range) {}

  /** As in "no rows", "100 rows" or "at most 100 rows". */
  public String text() {
    if (rows == 0) {
      return "no rows";
    }
    return (isExact ? "" : "at most ") + Quantities.count(rows, "row");
  }
}
