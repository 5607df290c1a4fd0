package dev.icekeel.query.file;

import dev.icekeel.query.file.FileColumn.Encoding;
import dev.icekeel.query.sql.Sql;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;

/** Reads a file's values as a table's type, where that loses nothing. */
final class LeafConversion {
  private LeafConversion() {}

  static Type timestamp(boolean nanos, boolean utc) {
    if (nanos) {
      return utc ? Types.TimestampNanoType.withZone() : Types.TimestampNanoType.withoutZone();
    }
    return utc ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
  }

  /** Empty if the types do not agree. */
  static Optional<String> of(String raw, FileColumn.Leaf leaf, Type target) {
    TypeID from = leaf.type().typeId();
    TypeID to = target.typeId();
    if (from == TypeID.UNKNOWN) {
      return Optional.of(Sql.nullOf(target));
    }
    String value = value(raw, leaf);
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
          leaf.type().equals(target)
                  && leaf.encoding() != Encoding.WIDE_NANOS
                  && leaf.encoding() != Encoding.INT96
              ? cast
              : ticks(raw, leaf, to == TypeID.TIMESTAMP_NANO)
                  .map(ticks -> Sql.fromStored(ticks, target));
      default -> cast.filter(_ -> from == to);
    };
  }

  static String variant(String metadata, String value) {
    return "variant_bytes_to_variant(" + metadata + " || " + value + ")";
  }

  private static String value(String raw, FileColumn.Leaf leaf) {
    return switch (leaf.encoding()) {
      case NATIVE, INT96, WIDE_NANOS -> raw;
      case STORED -> Sql.fromStored(raw, leaf.type());
      case MILLIS -> Sql.fromStored("CAST(" + raw + " AS BIGINT) * 1000", leaf.type());
      case VARIANT_PARTS -> variant(Sql.field(raw, 0), Sql.field(raw, 1));
    };
  }

  /** Going through a count since 1970 keeps the session's time zone out of it. */
  private static Optional<String> ticks(String raw, FileColumn.Leaf leaf, boolean nanos) {
    TypeID from = leaf.type().typeId();
    if (leaf.encoding() == Encoding.INT96) {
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
    if (leaf.encoding() == Encoding.WIDE_NANOS || from == TypeID.TIMESTAMP_NANO) {
      String count = leaf.encoding() == Encoding.NATIVE ? "epoch_ns(" + raw + ")" : raw;
      return Optional.of(
          nanos ? count : "(" + count + " // 1000 - CAST(" + count + " % 1000 < 0 AS INTEGER))");
    }
    return Optional.of((nanos ? "epoch_ns(" : "epoch_us(") + value(raw, leaf) + ")")
        .filter(_ -> from == TypeID.TIMESTAMP || from == TypeID.DATE);
  }
}
