package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.FilePart.Role;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** The pages of a column chunk, which only their own headers describe. */
public final class ParquetPages {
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
   * Verifies the checksums of consecutive pages of a chunk, and throws the file's damage if one
   * differs.
   *
   * @return false if it stopped at a page that has no checksum, or whose header does not decode
   */
  public static boolean verify(StoredFile file, ColumnChunk chunk, byte[] pages) {
    var input = new ByteArrayInputStream(pages);
    while (input.available() > 0) {
      var header = new PageHeader();
      if (!Thrift.read(input, header::read) || !header.isSetCrc()) {
        return false;
      }
      int size = header.getCompressed_page_size();
      if (size < 0 || size > input.available()) {
        return false;
      }
      int start = pages.length - input.available();
      var crc = new CRC32();
      crc.update(pages, start, size);
      if ((int) crc.getValue() != header.getCrc()) {
        throw Damage.corrupt(
                file.path(),
                "has data that cannot be decoded: a page of "
                    + chunk.column().dottedPath()
                    + " does not match its checksum")
            .exception();
      }
      input = new ByteArrayInputStream(pages, start + size, input.available() - size);
    }
    return true;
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
