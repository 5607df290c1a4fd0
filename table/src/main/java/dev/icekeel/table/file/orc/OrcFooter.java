package dev.icekeel.table.file.orc;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What an ORC file says about itself.
 *
 * @param columns every column at any depth but the root, parents first
 * @param codec in lower case, as in "zlib" or "none"
 * @param statistics where the statistics of each stripe are
 * @param range the footer, which the postscript and its one-byte length follow to the file's end
 */
public record OrcFooter(
    long rows,
    List<Column> columns,
    List<Stripe> stripes,
    String codec,
    String writer,
    Map<String, String> keyValues,
    ByteRange statistics,
    ByteRange range) {

  /**
   * A column, with the file's statistics of it.
   *
   * @param path as in "ship.town", with "element", "key" and "value" inside lists and maps
   * @param id the Iceberg field id
   * @param type ORC's name for it, as in "timestamp_instant" or "decimal(9, 2)"
   * @param values how many of its values are not null
   * @param mayHaveNulls false where the statistics deny that there are any
   */
  public record Column(
      List<String> path,
      OptionalInt id,
      String type,
      OptionalLong values,
      boolean mayHaveNulls,
      Optional<String> min,
      Optional<String> max) {
    public String dottedPath() {
      return String.join(".", path);
    }
  }

  public record Stripe(long rows, ByteRange index, ByteRange data, ByteRange footer) {
    public ByteRange range() {
      return ByteRange.between(index.offset(), footer.end());
    }
  }

  /** Partial where the footer decodes but a stripe is encrypted or lies outside the file. */
  public static Reading<OrcFooter> read(StoredFile file) {
    return Reading.attempt(() -> OrcFooterReader.read(file));
  }

  /** The columns with the statistics of each stripe, or no stripes if the writer left those out. */
  public static Reading<List<List<Column>>> readStripeStatistics(StoredFile file) {
    return Reading.of(() -> OrcFooterReader.readStripeStatistics(file));
  }
}
