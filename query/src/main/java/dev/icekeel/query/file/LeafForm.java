package dev.icekeel.query.file;

import dev.icekeel.table.rows.FileColumn;
import java.util.UUID;

/** The form in which DuckDB holds the values of a file's leaf. */
enum LeafForm {
  /** As the type itself. */
  NATIVE,
  /** As a count of days, microseconds or nanoseconds. */
  COUNT,

  /** As a struct of a date and a time in nanoseconds, since no one type holds them all. */
  INT96,
  /**
   * As bytes in hex: those of a binary value, a UUID, a geometry, or a variant's metadata and
   * value.
   */
  HEX;

  /** Takes whether the rows come through {@link DecodedFiles}, and not from DuckDB's own reader. */
  static LeafForm of(FileColumn.Leaf leaf, boolean decoded) {
    if (!decoded) {
      return leaf.encoding() == FileColumn.Encoding.INT96 ? INT96 : NATIVE;
    }
    return switch (leaf.type().typeId()) {
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NANO -> COUNT;
      case BINARY, FIXED, UUID, GEOMETRY, GEOGRAPHY, VARIANT -> HEX;
      default -> NATIVE;
    };
  }
}
