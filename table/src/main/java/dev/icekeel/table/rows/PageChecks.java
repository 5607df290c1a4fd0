package dev.icekeel.table.rows;

import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.ParquetPages;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.List;

/** Verifies Parquet's page checksums, which DuckDB ignores, before it reads the pages. */
public final class PageChecks {
  private PageChecks() {}

  /**
   * Throws the damage of the pages that hold these rows of the top-level columns at these
   * positions.
   */
  public static void verify(
      StoredFile file,
      ParquetFooter footer,
      List<Integer> positions,
      RowRanges rows,
      Progress progress) {
    List<Integer> leaves = footer.leavesOf(positions);
    for (RowGroup group : footer.rowGroups()) {
      long reach = rows.reachInto(group);
      for (int i = 0; i < leaves.size() && reach > 0; i++) {
        progress.checkCancelled();
        ColumnChunk chunk = group.chunks().get(leaves.get(i));
        // The pages of a list or a map count values, which do not tell how many rows they hold.
        boolean stopsEarly = reach < group.rows() && chunk.values() == group.rows();
        ParquetPages.verify(file, chunk, stopsEarly ? reach : Long.MAX_VALUE);
      }
    }
  }
}
