package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a Parquet file says about itself.
 *
 * @param schema the root, whose children are the top-level columns
 * @param columns the schema's leaves, in the order of each row group's chunks
 * @param statedRows the footer's own total, which should equal {@link #rows()}
 * @param range the footer's Thrift bytes, which eight more bytes follow to the end of the file
 */
public record ParquetFooter(
    ParquetField schema,
    List<ParquetField> columns,
    List<RowGroup> rowGroups,
    long statedRows,
    Optional<String> createdBy,
    Map<String, String> keyValues,
    ByteRange range) {
  /** parquet-mr before 1.10, and the C++ writer before Arrow 4, compared bytes as signed. */
  private static final Pattern SIGNED_WRITERS =
      Pattern.compile("parquet-mr( version (0|1\\.\\d)\\..*)?|parquet-cpp version .*");

  /**
   * Partial where the footer decodes but the data cannot be read, because it is encrypted or is not
   * all there.
   */
  public static Reading<ParquetFooter> read(StoredFile file) {
    return Reading.attempt(() -> ParquetFooterReader.read(file));
  }

  /** The rows that a reader finds. */
  public long rows() {
    return rowGroups.stream().mapToLong(RowGroup::rows).sum();
  }

  /** The chunks that hold {@code columns().get(index)}, one for each row group. */
  public List<ColumnChunk> chunksOf(int index) {
    return rowGroups.stream().map(group -> group.chunks().get(index)).toList();
  }

  /**
   * The indexes in {@link #columns} of all that lies below the top-level columns at these
   * positions.
   */
  public List<Integer> leavesOf(List<Integer> positions) {
    Set<String> names =
        positions.stream().map(i -> schema.children().get(i).name()).collect(Collectors.toSet());
    return IntStream.range(0, columns.size())
        .filter(leaf -> names.contains(columns.get(leaf).path().getFirst()))
        .boxed()
        .toList();
  }

  /** Whether the file's writer is known to have compared a column's values in the wrong order. */
  public boolean isOrderedWrongly(ParquetField column) {
    return !RowGroups.sortsSigned(column)
        && createdBy.filter(SIGNED_WRITERS.asMatchPredicate()).isPresent();
  }

  public List<String> codecs() {
    return rowGroups.stream()
        .flatMap(group -> group.chunks().stream())
        .map(ColumnChunk::codec)
        .distinct()
        .toList();
  }
}
