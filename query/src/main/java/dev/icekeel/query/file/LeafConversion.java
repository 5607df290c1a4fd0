package dev.icekeel.query.file;

import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.rows.FileColumn;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;

/** Reads a file's values as a table's type, where that loses nothing. */
final class LeafConversion {
  private LeafConversion() {}

  /** Returns an expression of the target type, or nothing if the types do not agree. */
  static Optional<String> of(String raw, FileColumn.Leaf leaf, LeafForm form, Type target) {
    TypeID from = leaf.type().typeId();
    TypeID to = target.typeId();
    if (from == TypeID.UNKNOWN) {
      return Optional.of(Sql.nullOf(target));
    }
    String value = value(raw, leaf, form);
    Optional<String> cast = Optional.of(Sql.cast(value, target));
    return switch (to) {
      case INTEGER, LONG -> cast.filter(_ -> from == TypeID.INTEGER || from == TypeID.LONG);
      case DOUBLE -> cast.filter(_ -> from == TypeID.FLOAT || from == to);
      case DECIMAL ->
          cast.filter(
              _ ->
                  leaf.type() instanceof Types.DecimalType stored
                      && stored.scale() == ((Types.DecimalType) target).scale());
      case STRING ->
          from == TypeID.BINARY
              ? Optional.of("decode(" + value + ")")
              : cast.filter(_ -> from == to);
      case BINARY, FIXED ->
          from == TypeID.STRING
              ? Optional.of("encode(" + Sql.cast(value, leaf.type()) + ")")
              : cast.filter(_ -> from == TypeID.BINARY || from == TypeID.UUID);
      case UUID -> cast.filter(_ -> from == to || from == TypeID.BINARY || from == TypeID.STRING);
      case GEOMETRY, GEOGRAPHY ->
          from == TypeID.BINARY
              ? Optional.of(Sql.fromStored(value, target))
              : cast.filter(_ -> from == TypeID.GEOMETRY);
      case TIMESTAMP, TIMESTAMP_NANO ->
          leaf.type().equals(target) && form != LeafForm.WIDE_NANOS && form != LeafForm.INT96
              ? cast
              : ticks(raw, leaf, form, to == TypeID.TIMESTAMP_NANO)
                  .map(ticks -> Sql.fromStored(ticks, target));
      default -> cast.filter(_ -> from == to);
    };
  }

  static String variant(String metadata, String value) {
    return "variant_bytes_to_variant(" + metadata + " || " + value + ")";
  }

  private static String value(String raw, FileColumn.Leaf leaf, LeafForm form) {
    return switch (form) {
      case NATIVE, INT96, WIDE_NANOS -> raw;
      case COUNT, UUID_BYTES -> Sql.fromStored(raw, leaf.type());
      case VARIANT_PARTS -> variant(Sql.field(raw, 0), Sql.field(raw, 1));
    };
  }

  /** A date or timestamp as a count since 1970, which keeps the session's time zone out of it. */
  private static Optional<String> ticks(
      String raw, FileColumn.Leaf leaf, LeafForm form, boolean nanos) {
    TypeID from = leaf.type().typeId();
    if (form == LeafForm.INT96) {
      String day = nanos ? "epoch_ns(" : "epoch_us(";
      return Optional.of(
          "("
              + day
              + Sql.field(raw, 0)
              + ") + epoch_ns("
              + Sql.field(raw, 1)
              + ")"
              + (nanos ? ")" : " // 1000)"));
    }
    if (form == LeafForm.WIDE_NANOS || from == TypeID.TIMESTAMP_NANO) {
      String count = form == LeafForm.NATIVE ? "epoch_ns(" + raw + ")" : raw;
      return Optional.of(
          nanos ? count : "(" + count + " // 1000 - CAST(" + count + " % 1000 < 0 AS INTEGER))");
    }
    return Optional.of((nanos ? "epoch_ns(" : "epoch_us(") + value(raw, leaf, form) + ")")
        .filter(_ -> from == TypeID.TIMESTAMP || from == TypeID.DATE);
  }
}
