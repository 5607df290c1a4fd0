package dev.icekeel.table.file.parquet;

import dev.icekeel.table.value.Bytes;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A column chunk's statistics. The bounds are in Parquet's plain encoding, and are left out where
 * an old writer ordered them wrongly for the column's type.
 */
public record ChunkStatistics(Optional<Bytes> min, Optional<Bytes> max, OptionalLong nulls) {
  static final ChunkStatistics UNKNOWN =
      new ChunkStatistics(Optional.empty(), Optional.empty(), OptionalLong.empty());
}
