package dev.icekeel.table.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.parquet.ColumnChunk.Index;
import dev.icekeel.table.file.parquet.ColumnChunk.IndexKind;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Turns the footer's Thrift row groups into ours. */
final class RowGroups {
  private RowGroups() {}

  static List<RowGroup> build(
      String file, List<org.apache.parquet.format.RowGroup> stored, List<ParquetField> columns) {
    List<RowGroup> groups = new ArrayList<>();
    long firstRow = 0;
    for (var group : stored) {
      if (group.getColumnsSize() != columns.size() || group.getNum_rows() < 0) {
        String fault =
            "has a row group of %s rows and %s columns, in a schema of %s columns"
                .formatted(group.getNum_rows(), group.getColumnsSize(), columns.size());
        throw Damage.corrupt(file, fault).exception();
      }
      List<ColumnChunk> chunks =
          IntStream.range(0, columns.size())
              .mapToObj(i -> chunk(file, requireNonNull(group.getColumns()).get(i), columns.get(i)))
              .toList();
      groups.add(new RowGroup(firstRow, group.getNum_rows(), chunks));
      firstRow += group.getNum_rows();
    }
    return List.copyOf(groups);
  }

  private static ColumnChunk chunk(
      String file, org.apache.parquet.format.ColumnChunk chunk, ParquetField column) {
    ColumnMetaData data = chunk.getMeta_data();
    if (data == null) {
      throw (chunk.isSetCrypto_metadata()
              ? Damage.encrypted(file)
              : Damage.corrupt(file, "does not say where column " + column.dottedPath() + " is"))
          .exception();
    }
    // Some writers record a dictionary offset of 0 for "none", and a data offset of 0 for no rows.
    long dictionary = data.getDictionary_page_offset();
    long pages = data.getData_page_offset();
    long start = dictionary > 0 && (dictionary < pages || pages == 0) ? dictionary : pages;
    return new ColumnChunk(
        column,
        new ByteRange(start, data.getTotal_compressed_size()),
        data.getTotal_uncompressed_size(),
        data.getNum_values(),
        lowerCase(requireNonNull(data.getCodec())),
        requireNonNull(data.getEncodings()).stream()
            .filter(Objects::nonNull)
            .map(RowGroups::lowerCase)
            .distinct()
            .sorted()
            .toList(),
        statistics(data.getStatistics(), column),
        indexes(chunk, data));
  }

  private static List<Index> indexes(
      org.apache.parquet.format.ColumnChunk chunk, ColumnMetaData data) {
    var columns = new ByteRange(chunk.getColumn_index_offset(), chunk.getColumn_index_length());
    var offsets = new ByteRange(chunk.getOffset_index_offset(), chunk.getOffset_index_length());
    var bloom = new ByteRange(data.getBloom_filter_offset(), data.getBloom_filter_length());
    return Stream.of(
            new Index(IndexKind.COLUMN_INDEX, columns),
            new Index(IndexKind.OFFSET_INDEX, offsets),
            new Index(IndexKind.BLOOM_FILTER, bloom))
        .filter(index -> index.range().offset() > 0)
        .toList();
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).intern();
  }

  private static ChunkStatistics statistics(@Nullable Statistics stored, ParquetField column) {
    if (stored == null) {
      return ChunkStatistics.UNKNOWN;
    }
    boolean legacy = !stored.isSetMin_value() && !stored.isSetMax_value() && sortsSigned(column);
    return new ChunkStatistics(
        bytes(legacy ? stored.getMin() : stored.getMin_value()),
        bytes(legacy ? stored.getMax() : stored.getMax_value()),
        stored.isSetNull_count() && stored.getNull_count() >= 0
            ? OptionalLong.of(stored.getNull_count())
            : OptionalLong.empty());
  }

  /** The deprecated min and max were found by signed comparison, whatever the type. */
  static boolean sortsSigned(ParquetField column) {
    return switch (column.physical().orElseThrow()) {
      case BOOLEAN, FLOAT, DOUBLE -> true;
      case INT32, INT64 -> !(column.logical() instanceof LogicalType.Int type) || type.signed();
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> false;
    };
  }

  private static Optional<Bytes> bytes(byte @Nullable [] bytes) {
    return Optional.ofNullable(bytes).map(Bytes::of);
  }
}
