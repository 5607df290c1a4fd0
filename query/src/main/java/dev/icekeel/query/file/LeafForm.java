package dev.icekeel.query.file;

import dev.icekeel.table.rows.FileColumn;
import java.util.UUID;

/** The form in which DuckDB holds the values of a file's leaf. */
enum LeafForm {
  /** As the type itself. */
  NATIVE,
  /** As a count of days, microseconds or nanoseconds. */
  COUNT,
  /** As a 128-bit count of nanoseconds. */
  WIDE_NANOS,
  /** As a struct of a date and a time in nanoseconds, since no one type holds them all. */
  INT96,
  /** As the 16 bytes of a UUID. */
  UUID_BYTES,
  /** As a struct of a variant's metadata and value. */
  VARIANT_PARTS;

  /** Takes whether the rows come through {@link LoadedRows}, and not from DuckDB's own reader. */
  static LeafForm of(FileColumn.Leaf leaf, boolean loaded) {
    boolean isInt96 = leaf.encoding() == FileColumn.Encoding.INT96;
    if (!loaded) {
      return isInt96 ? INT96 : NATIVE;
    }
    if (isInt96 || leaf.encoding() == FileColumn.Encoding.WIDE_NANOS) {
      return WIDE_NANOS;
    }
    return switch (leaf.type().typeId()) {
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NANO -> COUNT;
      case UUID -> UUID_BYTES;
      case VARIANT -> VARIANT_PARTS;
      default -> NATIVE;
    };
  }
}
