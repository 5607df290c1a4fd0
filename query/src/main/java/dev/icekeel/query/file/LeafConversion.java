package dev.icekeel.query.file;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.TypedRows;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;

/**
 * Reads a file's values as a table's type in SQL, where {@link TypedRows} has found that they can
 * be.
 */
final class LeafConversion {
  private LeafConversion() {}

  static String of(String raw, FileColumn.Leaf leaf, LeafForm form, Type target) {
    if (leaf.type().typeId() == TypeID.UNKNOWN) {
      return Sql.nullOf(target);
    }
    return switch (form) {
      case NATIVE -> ofNative(raw, leaf, target);
      case COUNT -> ofStored(raw, leaf, target);
      case HEX ->
          target.isVariantType()
              ? variant("from_hex(" + raw + ")")
              : ofStored("from_hex(" + raw + ")", leaf, target);
      case INT96 -> Sql.fromStored(int96(raw, target), target);
    };
  }

  /** Takes a variant's metadata followed by its value. */
  static String variant(String bytes) {
    return "variant_bytes_to_variant(" + bytes + ")";
  }

  /** A field that was asked for in two types has been decoded in the first. */
  private static String ofStored(String stored, FileColumn.Leaf leaf, Type target) {
    return leaf.type().equals(target)
        ? Sql.fromStored(stored, target)
        : ofNative(Sql.fromStored(stored, leaf.type()), leaf, target);
  }

  private static String ofNative(String raw, FileColumn.Leaf leaf, Type target) {
    TypeID from = leaf.type().typeId();
    return switch (target.typeId()) {
      // A cast would round, perhaps into the next day.
      case TIME ->
          leaf.encoding() == FileColumn.Encoding.NANOS
              ? Sql.fromStored("epoch_ns(" + raw + ") // 1000", target)
              : Sql.cast(raw, target);
      case DATE -> from == TypeID.DATE ? Sql.cast(raw, target) : Sql.fromStored(raw, target);
      case STRING -> from == TypeID.BINARY ? "decode(" + raw + ")" : Sql.cast(raw, target);
      case GEOMETRY, GEOGRAPHY ->
          from == TypeID.BINARY ? Sql.fromStored(raw, target) : Sql.cast(raw, target);
      case TIMESTAMP, TIMESTAMP_NANO ->
          leaf.type().equals(target) ? Sql.cast(raw, target) : timestamp(raw, from, target);
      default -> Sql.cast(raw, target);
    };
  }

  /** Goes through the count since 1970, which keeps the session's time zone out of it. */
  private static String timestamp(String raw, TypeID from, Type target) {
    boolean toNanos = target.typeId() == TypeID.TIMESTAMP_NANO;
    String count =
        (toNanos || from == TypeID.TIMESTAMP_NANO ? "epoch_ns(" : "epoch_us(") + raw + ")";
    if (from == TypeID.TIMESTAMP_NANO && !toNanos) {
      count = "(" + count + " // 1000 - CAST(" + count + " % 1000 < 0 AS INTEGER))";
    }
    // The least number lies below -infinity, and can be kept only in its own unit.
    String isFinite =
        raw
            + (from == target.typeId() ? " <> " : " > ")
            + "'-infinity' AND "
            + raw
            + " < 'infinity'";
    return Sql.orInfinity(
        isFinite, Sql.finiteTimestamp(count, target), raw + " = 'infinity'", target);
  }

  /** The count since 1970, added up in 128 bits since a day alone may lie outside the range. */
  private static String int96(String raw, Type target) {
    String nanosOfDay = "epoch_ns(" + Sql.field(raw, 1) + ")";
    String days = "CAST(" + Sql.field(raw, 0) + " - DATE '1970-01-01' AS HUGEINT)";
    return target.typeId() == TypeID.TIMESTAMP_NANO
        ? days + " * 86400000000000 + " + nanosOfDay
        : days + " * 86400000000 + " + nanosOfDay + " // 1000";
  }
}
