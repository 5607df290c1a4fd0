package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/**
 * A small Parquet file of a remote one's first rows, for a LIMIT. It has only the pages that hold
 * those rows, under a footer that names no others, so a reader cannot stray beyond them.
 */
public final class ParquetHead {
  private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
  private static final int HEADER_BYTES = 8 << 10;
  private static final int PIECE_BYTES = 4 << 20;
  private static final int COLUMNS_AT_ONCE = 16;

  private final StoredFile pages;
  private final Set<Integer> leaves;
  private final OutputStream out;
  private long written = MAGIC.length;

  /** The start of a chunk. */
  private record Pages(ByteRange range, long values) {}

  private ParquetHead(StoredFile pages, Set<Integer> leaves, OutputStream out) {
    this.pages = pages;
    this.leaves = leaves;
    this.out = out;
  }

  /**
   * Writes the first rows of the top-level columns at these positions.
   *
   * @param pages the same file, from which only pages are read
   */
  public static void write(
      StoredFile file,
      StoredFile pages,
      ParquetFooter footer,
      List<Integer> positions,
      long rows,
      OutputStream out)
      throws IOException {
    byte[] stored = file.read(footer.range().offset(), (int) footer.range().length());
    FileMetaData thrift = Util.readFileMetaData(new ByteArrayInputStream(stored));
    new ParquetHead(pages, Set.copyOf(footer.leavesOf(positions)), out).write(footer, thrift, rows);
  }

  private void write(ParquetFooter footer, FileMetaData thrift, long rows) throws IOException {
    out.write(MAGIC);
    List<org.apache.parquet.format.RowGroup> kept = new ArrayList<>();
    for (int i = 0; i < footer.rowGroups().size(); i++) {
      RowGroup group = footer.rowGroups().get(i);
      long taken = Math.min(group.rows(), rows - group.firstRow());
      if (taken > 0) {
        kept.add(copy(group, Objects.requireNonNull(thrift.getRow_groups()).get(i), taken));
      }
    }
    var bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(thrift.setRow_groups(kept).setNum_rows(rows), bytes);
    bytes.writeTo(out);
    out.write(
        ByteBuffer.allocate(8)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(bytes.size())
            .put(MAGIC)
            .array());
  }

  private org.apache.parquet.format.RowGroup copy(
      RowGroup group, org.apache.parquet.format.RowGroup thrift, long rows) throws IOException {
    Function<Integer, Pages> startOf =
        leaf ->
            leaves.contains(leaf)
                ? start(group.chunks().get(leaf), group.rows(), rows)
                : new Pages(new ByteRange(0, 0), 0);
    List<Pages> starts =
        IntStream.range(0, group.chunks().size())
            .boxed()
            .gather(Gatherers.mapConcurrent(COLUMNS_AT_ONCE, startOf))
            .toList();
    long first = written;
    List<org.apache.parquet.format.ColumnChunk> chunks = new ArrayList<>();
    for (int leaf = 0; leaf < starts.size(); leaf++) {
      ByteRange range = starts.get(leaf).range();
      ColumnMetaData whole =
          Objects.requireNonNull(
              Objects.requireNonNull(thrift.getColumns()).get(leaf).getMeta_data());
      // Statistics and indexes describe the whole chunk, so none is carried over.
      var part =
          new ColumnMetaData(
              whole.getType(),
              whole.getEncodings(),
              whole.getPath_in_schema(),
              whole.getCodec(),
              starts.get(leaf).values(),
              whole.getTotal_uncompressed_size(),
              range.length(),
              written);
      chunks.add(new org.apache.parquet.format.ColumnChunk(written).setMeta_data(part));
      for (long at = range.offset(); at < range.end(); at += PIECE_BYTES) {
        out.write(pages.read(at, (int) Math.min(PIECE_BYTES, range.end() - at)));
      }
      written += range.length();
    }
    return new org.apache.parquet.format.RowGroup(chunks, written - first, rows);
  }

  /** The whole chunk where its pages do not tell their rows, as those of lists and maps do not. */
  private Pages start(ColumnChunk chunk, long groupRows, long rows) {
    // DuckDB insists that a flat column has as many values as its row group has rows.
    var whole = new Pages(chunk.range(), chunk.values() == groupRows ? rows : chunk.values());
    if (chunk.values() != groupRows || rows == groupRows) {
      return whole;
    }
    long at = chunk.range().offset();
    long end = chunk.range().end();
    long values = 0;
    while (values < rows && at < end) {
      byte[] bytes = pages.read(at, (int) Math.min(HEADER_BYTES, end - at));
      var input = new ByteArrayInputStream(bytes);
      PageHeader header;
      try {
        header = Util.readPageHeader(input);
      } catch (IOException | RuntimeException longOrDamaged) {
        return whole;
      }
      long next = at + bytes.length - input.available() + header.getCompressed_page_size();
      if (next <= at || next > end) {
        return whole;
      }
      // Fetching the page here, where columns are read side by side, saves waiting for it later.
      pages.read(at, (int) Math.min(PIECE_BYTES, next - at));
      at = next;
      values += ParquetPages.valuesIn(header);
    }
    return values < rows ? whole : new Pages(ByteRange.between(chunk.range().offset(), at), rows);
  }
}
