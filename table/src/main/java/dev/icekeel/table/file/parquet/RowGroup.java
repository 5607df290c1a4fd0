package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.ByteRange;
import java.util.List;

/**
 * A horizontal slice of a Parquet file.
 *
 * @param firstRow the position in the file of its first row
 * @param chunks one for each of the footer's columns, in their order
 */
public record RowGroup(long firstRow, long rows, List<ColumnChunk> chunks) {
  /** From the start of its first chunk, which is its split offset, to the end of its last. */
  public ByteRange range() {
    List<ByteRange> ranges =
        chunks.stream().map(ColumnChunk::range).filter(range -> range.length() > 0).toList();
    return ByteRange.between(
        ranges.stream().mapToLong(ByteRange::offset).min().orElse(0),
        ranges.stream().mapToLong(ByteRange::end).max().orElse(0));
  }

  public long uncompressedBytes() {
    return chunks.stream().mapToLong(ColumnChunk::uncompressedBytes).sum();
  }
}
