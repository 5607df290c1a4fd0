package dev.icekeel.table.file.parquet;

import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column's statistics over some of its chunks, as values. A figure is absent unless every chunk
 * that could change it states it. Text bounds may be shortened, so they need not be real values.
 *
 * @param values how many values there are, nulls included
 * @param bytes as stored, compressed
 */
public record ColumnSummary(
    ParquetField column,
    Optional<Value> min,
    Optional<Value> max,
    OptionalLong nulls,
    long values,
    long bytes,
    List<String> codecs,
    List<String> encodings) {

  /** Each column over the whole file. */
  public static List<ColumnSummary> allOf(ParquetFooter footer) {
    return IntStream.range(0, footer.columns().size())
        .mapToObj(index -> of(footer.columns().get(index), footer.chunksOf(index)))
        .toList();
  }

  /** Each column within one row group. */
  public static List<ColumnSummary> allOf(RowGroup group) {
    return group.chunks().stream().map(ColumnSummary::of).toList();
  }

  public static ColumnSummary of(ColumnChunk chunk) {
    return of(chunk.column(), List.of(chunk));
  }

  public static ColumnSummary of(ParquetField column, List<ColumnChunk> chunks) {
    List<ChunkStatistics> withValues =
        chunks.stream()
            .filter(chunk -> chunk.statistics().nulls().orElse(0) < chunk.values())
            .map(ColumnChunk::statistics)
            .toList();
    List<OptionalLong> nulls = chunks.stream().map(chunk -> chunk.statistics().nulls()).toList();
    return new ColumnSummary(
        column,
        bounds(column, withValues, ChunkStatistics::min).min(SqlOrder::compare),
        bounds(column, withValues, ChunkStatistics::max).max(SqlOrder::compare),
        nulls.stream().allMatch(OptionalLong::isPresent)
            ? OptionalLong.of(nulls.stream().mapToLong(OptionalLong::getAsLong).sum())
            : OptionalLong.empty(),
        chunks.stream().mapToLong(ColumnChunk::values).sum(),
        chunks.stream().mapToLong(chunk -> chunk.range().length()).sum(),
        chunks.stream().map(ColumnChunk::codec).distinct().toList(),
        chunks.stream().flatMap(chunk -> chunk.encodings().stream()).distinct().sorted().toList());
  }

  /** Whether it holds nothing but nulls, so that there is no minimum to know. */
  public boolean isAllNull() {
    return nulls.orElse(-1) == values;
  }

  /** One bound of each chunk, or none if any is lacking. */
  private static Stream<Value> bounds(
      ParquetField column,
      List<ChunkStatistics> chunks,
      Function<ChunkStatistics, Optional<Bytes>> side) {
    List<Value> known =
        chunks.stream()
            .flatMap(chunk -> side.apply(chunk).flatMap(bytes -> decode(column, bytes)).stream())
            .toList();
    return known.size() == chunks.size() ? known.stream() : Stream.empty();
  }

  private static Optional<Value> decode(ParquetField column, Bytes statistic) {
    return column
        .orderedType()
        .flatMap(
            type ->
                IcebergForms.bound(column, statistic.buffer())
                    .flatMap(bound -> Bound.decode(type, Bytes.of(bound)).decoded()));
  }
}
