package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.FilePart.Role;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Refusal;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** The pages of a column chunk, which only their own headers describe. */
public final class ParquetPages {
  private static final int USUAL_HEADER_BYTES = 1 << 10;

  /** Some writers put a page's longest values into its header, as statistics. */
  private static final int MOST_HEADER_BYTES = 64 << 20;

  private static final int PIECE_BYTES = 1 << 20;

  private record Page(PageHeader header, ByteRange body) {}

  private ParquetPages() {}

  /** The pages up to the first whose header does not decode. */
  static List<FilePart> of(byte[] file, ByteRange chunk) {
    List<FilePart> pages = new ArrayList<>();
    long start = chunk.offset();
    while (chunk.contains(start) && chunk.liesWithin(0, file.length)) {
      var input = new ByteArrayInputStream(file, (int) start, (int) (chunk.end() - start));
      var header = new PageHeader();
      if (!Thrift.read(input, header::read) || header.getCompressed_page_size() < 0) {
        break;
      }
      var body = new ByteRange(chunk.end() - input.available(), header.getCompressed_page_size());
      pages.add(page(header, start, body));
      start = body.end();
    }
    return pages;
  }

  /**
   * Verifies the checksums of the pages that hold a chunk's first values, and throws the file's
   * damage if one differs. Of a page that has no checksum, only the header is read.
   */
  public static void verify(StoredFile file, ColumnChunk chunk, long values) {
    long at = chunk.range().offset();
    long seen = 0;
    while (seen < values && chunk.range().contains(at)) {
      long left = chunk.range().end() - at;
      Optional<Page> found = pageAt(file, at, Math.min(left, USUAL_HEADER_BYTES));
      if (found.isEmpty()) {
        found = pageAt(file, at, Math.min(left, MOST_HEADER_BYTES));
      }
      Page page = found.orElseThrow(() -> undecodable(file, chunk, "has a damaged header"));
      if (page.header().isSetCrc() && checksum(file, page.body()) != page.header().getCrc()) {
        throw undecodable(file, chunk, "does not match its checksum");
      }
      seen += valuesIn(page.header());
      at = page.body().end();
    }
  }

  private static Optional<Page> pageAt(StoredFile file, long offset, long headerBytes) {
    var input = new ByteArrayInputStream(file.read(offset, (int) headerBytes));
    var header = new PageHeader();
    if (!Thrift.read(input, header::read)) {
      return Optional.empty();
    }
    var body =
        new ByteRange(offset + headerBytes - input.available(), header.getCompressed_page_size());
    return body.liesWithin(0, file.length())
        ? Optional.of(new Page(header, body))
        : Optional.empty();
  }

  private static int checksum(StoredFile file, ByteRange body) {
    var crc = new CRC32();
    for (long at = body.offset(); at < body.end(); at += PIECE_BYTES) {
      crc.update(file.read(at, (int) Math.min(PIECE_BYTES, body.end() - at)));
    }
    return (int) crc.getValue();
  }

  private static Refusal undecodable(StoredFile file, ColumnChunk chunk, String fault) {
    return Damage.corrupt(
            file.path(),
            "has data that cannot be decoded: a page of "
                + chunk.column().dottedPath()
                + " "
                + fault)
        .exception();
  }

  static int valuesIn(PageHeader header) {
    if (header.isSetData_page_header()) {
      return Objects.requireNonNull(header.getData_page_header()).getNum_values();
    }
    return header.isSetData_page_header_v2()
        ? Objects.requireNonNull(header.getData_page_header_v2()).getNum_values()
        : 0;
  }

  private static FilePart page(PageHeader header, long start, ByteRange body) {
    String name = header.isSetDictionary_page_header() ? "Dictionary page" : "Data page";
    String inflated = Quantities.size(header.getUncompressed_page_size()) + " uncompressed";
    return FilePart.of(name, holds(header), Role.DATA, ByteRange.between(start, body.end()))
        .containing(
            List.of(
                FilePart.of(
                    "Page header",
                    "Thrift",
                    Role.METADATA,
                    ByteRange.between(start, body.offset())),
                FilePart.of("Values", inflated, Role.DATA, body)));
  }

  private static String holds(PageHeader header) {
    var dictionary = header.getDictionary_page_header();
    if (dictionary != null) {
      return holds(dictionary.getNum_values(), dictionary.getEncoding());
    }
    var first = header.getData_page_header();
    if (first != null) {
      return holds(first.getNum_values(), first.getEncoding());
    }
    var second = header.getData_page_header_v2();
    return second == null ? "" : holds(second.getNum_values(), second.getEncoding());
  }

  private static String holds(int values, @Nullable Enum<?> encoding) {
    return Quantities.count(values, "value")
        + ", "
        + String.valueOf(encoding).toLowerCase(Locale.ROOT);
  }
}
