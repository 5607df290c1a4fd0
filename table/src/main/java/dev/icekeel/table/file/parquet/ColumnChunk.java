package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.ByteRange;
import java.util.List;

/**
 * One column's pages in one row group.
 *
 * @param range all its pages, the dictionary included
 * @param values how many values it holds, nulls included
 * @param codec in lower case, as in "zstd" or "uncompressed"
 * @param indexes what belongs to it outside its range; a reader may fetch these as well
 */
public record ColumnChunk(
    ParquetField column,
    ByteRange range,
    long uncompressedBytes,
    long values,
    String codec,
    List<String> encodings,
    ChunkStatistics statistics,
    List<Index> indexes) {

  public enum IndexKind {
    COLUMN_INDEX,
    OFFSET_INDEX,
    BLOOM_FILTER
  }

  /** The range's length is 0 where an older writer did not record it. */
  public record Index(IndexKind kind, ByteRange range) {}
}
