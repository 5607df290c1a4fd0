package dev.icekeel.query.file;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.RowGroup;
import dev.icekeel.table.io.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** The bytes of a Parquet file that DuckDB may touch when it reads some top-level columns. */
final class ParquetRanges {
  private ParquetRanges() {}

  static List<ByteRange> of(StoredFile file, ParquetFooter footer, List<Integer> columns) {
    List<ByteRange> ranges =
        new ArrayList<>(List.of(ByteRange.between(footer.range().offset(), file.length())));
    for (int leaf : footer.leavesOf(columns)) {
      for (ColumnChunk chunk : footer.chunksOf(leaf)) {
        ranges.add(chunk.range());
        // A hole in a Bloom filter would say that no row matches.
        chunk.indexes().forEach(index -> ranges.add(withLength(index.range(), footer)));
      }
    }
    ranges.removeIf(range -> !range.liesWithin(0, file.length()));
    return ranges;
  }

  /** An index whose length is not recorded reaches to whatever comes next. */
  private static ByteRange withLength(ByteRange index, ParquetFooter footer) {
    if (index.length() > 0) {
      return index;
    }
    var starts = new TreeSet<Long>();
    for (RowGroup group : footer.rowGroups()) {
      for (ColumnChunk chunk : group.chunks()) {
        starts.add(chunk.range().offset());
        chunk.indexes().forEach(other -> starts.add(other.range().offset()));
      }
    }
    Long next = starts.higher(index.offset());
    return ByteRange.between(index.offset(), next == null ? footer.range().offset() : next);
  }
}
