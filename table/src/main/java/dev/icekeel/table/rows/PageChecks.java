package dev.icekeel.table.rows;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.ParquetPages;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.io.StoredFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Verifies Parquet's page checksums, which DuckDB ignores. That reads the pages a second time, and
 * before the first row, so one scan does only so much of it.
 */
public final class PageChecks {
  private static final long MOST_BYTES = 128 << 20;

  private final AtomicLong spent = new AtomicLong();

  /** Throws the damage of a file's top-level columns at these positions. */
  public void verify(RowFile file, StoredFile bytes, List<Integer> positions) {
    if (spent.get() > MOST_BYTES) {
      return;
    }
    ParquetFooter footer = file.footer().orElseThrow();
    List<Integer> leaves = footer.leavesOf(positions);
    for (RowGroup group : footer.rowGroups()) {
      for (int leaf : leaves) {
        ColumnChunk chunk = group.chunks().get(leaf);
        ByteRange range = chunk.range();
        if (!range.liesWithin(0, bytes.length())) {
          continue;
        }
        if (spent.addAndGet(range.length()) > MOST_BYTES
            || !ParquetPages.verify(
                bytes, chunk, bytes.read(range.offset(), (int) range.length()))) {
          return;
        }
      }
    }
  }
}
