package dev.icekeel.query.file;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ColumnChunk;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The bytes of a Parquet file that DuckDB may touch when it reads some top-level columns. */
final class ParquetRanges {
  private ParquetRanges() {}

  static List<ByteRange> of(StoredFile file, ParquetFooter footer, List<Integer> columns) {
    List<ByteRange> ranges =
        new ArrayList<>(List.of(ByteRange.between(footer.range().offset(), file.length())));
    for (int leaf : leaves(footer, columns)) {
      for (ColumnChunk chunk : footer.chunksOf(leaf)) {
        ranges.add(chunk.range());
        // A hole in a Bloom filter would say that no row matches.
        chunk.indexes().forEach(index -> ranges.add(withLength(index.range(), footer)));
      }
    }
    ranges.removeIf(range -> !range.liesWithin(0, file.length()));
    return ranges;
  }

  /** The positions among the footer's columns of all that lies below some top-level ones. */
  static List<Integer> leaves(ParquetFooter footer, List<Integer> columns) {
    Set<String> names =
        columns.stream()
            .map(i -> footer.schema().children().get(i).name())
            .collect(Collectors.toSet());
    return IntStream.range(0, footer.columns().size())
        .filter(leaf -> names.contains(footer.columns().get(leaf).path().getFirst()))
        .boxed()
        .toList();
  }

  /** An index whose length is not recorded reaches to whatever comes next. */
  private static ByteRange withLength(ByteRange index, ParquetFooter footer) {
    if (index.length() > 0) {
      return index;
    }
    long end =
        footer.rowGroups().stream()
            .flatMap(group -> group.chunks().stream())
            .flatMap(
                chunk ->
                    Stream.concat(
                        Stream.of(chunk.range()),
                        chunk.indexes().stream().map(ColumnChunk.Index::range)))
            .mapToLong(ByteRange::offset)
            .filter(offset -> offset > index.offset())
            .min()
            .orElse(footer.range().offset());
    return ByteRange.between(index.offset(), end);
  }
}
