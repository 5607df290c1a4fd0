package dev.icekeel.query.sql;

import dev.icekeel.table.metadata.UnrecognizedType;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Builds the pieces of SQL text in which names and values from a table or a user appear. */
public final class Sql {
  private static final Pattern BLOB_BYTE =
      Pattern.compile("\\\\x(\\p{XDigit}{2})|.", Pattern.DOTALL);

  private Sql() {}

  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String text(String value) {
    String quoted = "'" + value.replace("'", "''") + "'";
    // DuckDB's parser stops at a NUL.
    return value.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
  }

  public static String bytes(byte[] value) {
    return "from_hex('" + HexFormat.of().formatHex(value) + "')";
  }

  /** Reads DuckDB's text of a blob: printable bytes as they are, and others as in {@code \xAB}. */
  public static byte[] parseBlob(String text) {
    var bytes = new ByteArrayOutputStream();
    Matcher each = BLOB_BYTE.matcher(text);
    while (each.find()) {
      bytes.write(
          each.group(1) == null ? each.group().charAt(0) : HexFormat.fromHexDigits(each.group(1)));
    }
    return bytes.toByteArray();
  }

  public static String cast(String expression, Type type) {
    return "CAST(" + expression + " AS " + type(type) + ")";
  }

  public static String nullOf(Type type) {
    return cast("NULL", type);
  }

  /** The DuckDB type that holds every value of an Iceberg type. */
  public static String type(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> "BOOLEAN";
      case INTEGER -> "INTEGER";
      case LONG -> "BIGINT";
      case FLOAT -> "FLOAT";
      case DOUBLE -> "DOUBLE";
      case DATE -> "DATE";
      case TIME -> "TIME";
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC() ? "TIMESTAMPTZ" : "TIMESTAMP";
      case TIMESTAMP_NANO ->
          ((Types.TimestampNanoType) type).shouldAdjustToUTC() ? "TIMESTAMPTZ_NS" : "TIMESTAMP_NS";
      case STRING -> "VARCHAR";
      case UUID -> "UUID";
      case FIXED, BINARY -> "BLOB";
      case GEOMETRY, GEOGRAPHY -> "GEOMETRY";
      case DECIMAL -> {
        var decimal = (Types.DecimalType) type;
        yield "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
      }
      case VARIANT -> "VARIANT";
      // DuckDB would answer for a column of type NULL without asking for it.
      case UNKNOWN -> type instanceof UnrecognizedType ? "BLOB" : "\"NULL\"";
      case STRUCT ->
          type.asStructType().fields().isEmpty()
              ? "STRUCT"
              : "STRUCT(" + columns(type.asStructType()) + ")";
      case LIST -> type(type.asListType().elementType()) + "[]";
      case MAP ->
          "MAP("
              + type(type.asMapType().keyType())
              + ", "
              + type(type.asMapType().valueType())
              + ")";
    };
  }

  /** So many parts, separated by commas. */
  public static String list(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(", "));
  }

  /** Names and types, as they stand between the brackets of CREATE TABLE. */
  public static String columns(Types.StructType struct) {
    List<String> names = names(struct);
    return list(
        names.size(), i -> identifier(names.get(i)) + " " + type(struct.fields().get(i).type()));
  }

  /** What the fields are called in SQL, which cannot tell names apart by case. */
  public static List<String> names(Types.StructType struct) {
    return distinct(
        struct.fields().stream().map(field -> field.name().isEmpty() ? "_" : field.name()).toList(),
        Sql::fold);
  }

  /** Gives each repeat of a name the first free suffix of _1, _2 and so on. */
  public static List<String> distinct(List<String> names, UnaryOperator<String> identity) {
    Set<String> taken = names.stream().map(identity).collect(Collectors.toCollection(HashSet::new));
    Set<String> seen = new HashSet<>();
    List<String> result = new ArrayList<>();
    for (String name : names) {
      String free = name;
      if (!seen.add(identity.apply(name))) {
        int suffix = 1;
        while (!taken.add(identity.apply(name + "_" + suffix))) {
          suffix++;
        }
        free = name + "_" + suffix;
      }
      result.add(free);
    }
    return result;
  }

  /** A name as DuckDB compares it: only ASCII letters lose their case. */
  public static String fold(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'A' && letters[i] <= 'Z') {
        letters[i] = (char) (letters[i] - 'A' + 'a');
      }
    }
    return new String(letters);
  }

  /** A struct with one expression for each field. */
  public static String struct(Types.StructType type, List<String> fields) {
    List<String> names = names(type);
    return "struct_pack("
        + list(names.size(), i -> identifier(names.get(i)) + " := " + fields.get(i))
        + ")";
  }

  /** The field of a struct at a position counted from 0. */
  public static String field(String struct, int position) {
    return "struct_extract_at(" + struct + ", " + (position + 1) + ")";
  }

  /**
   * Turns Iceberg's own representation of a value into the value: a count of days, microseconds or
   * nanoseconds, the 16 bytes of a UUID, or well-known binary. Other types are merely cast.
   */
  public static String fromStored(String expression, Type type) {
    String count = "CAST(" + expression + " AS BIGINT)";
    return switch (type.typeId()) {
      case DATE -> "make_date(CAST(" + expression + " AS INTEGER))";
      case TIME ->
          "CASE "
              + count
              + " WHEN 86400000000 THEN TIME '24:00:00' ELSE CAST(make_timestamp("
              + count
              + ") AS TIME) END";
      case TIMESTAMP, TIMESTAMP_NANO ->
          orInfinity(
              count + " NOT IN (" + Long.MAX_VALUE + ", " + -Long.MAX_VALUE + ")",
              finiteTimestamp(count, type),
              count + " > 0",
              type);
      case GEOMETRY, GEOGRAPHY -> "st_geomfromwkb(CAST(" + expression + " AS BLOB))";
      default -> cast(expression, type);
    };
  }

  /** A timestamp from a BIGINT count since 1970, other than the two that stand for infinity. */
  public static String finiteTimestamp(String count, Type type) {
    if (type instanceof Types.TimestampType micros) {
      return (micros.shouldAdjustToUTC() ? "make_timestamptz(" : "make_timestamp(") + count + ")";
    }
    String local = "make_timestamp_ns(" + count + ")";
    // A direct cast would read the time in the session's zone.
    return ((Types.TimestampNanoType) type).shouldAdjustToUTC()
        ? cast("CAST(" + local + " AS VARCHAR) || '+00'", type)
        : local;
  }

  /** A timestamp that may be infinite, for which DuckDB's functions fail or give NULL. */
  public static String orInfinity(String isFinite, String finite, String isPositive, Type type) {
    return "CASE WHEN %s THEN %s WHEN %s THEN %s WHEN NOT (%s) THEN %s END"
        .formatted(
            isFinite,
            finite,
            isPositive,
            cast("'infinity'", type),
            isPositive,
            cast("'-infinity'", type));
  }
}
