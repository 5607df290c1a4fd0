package dev.icekeel.diagnose.diff;

import dev.icekeel.query.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * SQL for a 128-bit fingerprint of some values. NaN equals NaN, 0.0 is not -0.0, and the order of a
 * map's entries does not count.
 *
 * <p>DuckDB's {@code hash} is quick, but it tells apart only values of up to 64 bits: short strings
 * collide by the dozen, it ignores the sign of a zero, and null has the hash of a number. So each
 * value is first split into words that it does tell apart, and these are hashed in two orders.
 */
record Fingerprint(List<String> words) {
  static Fingerprint of(String value, Type type) {
    return switch (type.typeId()) {
      case BOOLEAN, INTEGER, DATE -> ofWords(value);
      case LONG, TIME, TIMESTAMP, TIMESTAMP_NANO -> ofWords(value, value + " IS NULL");
      case FLOAT, DOUBLE -> ofWords(value, "(signbit(" + value + ") AND " + value + " = 0)");
      case DECIMAL ->
          ((Types.DecimalType) type).precision() <= 18
              ? ofWords(value, value + " IS NULL")
              : ofBytes("CAST(" + value + " AS VARCHAR)");
      case STRING, FIXED, BINARY -> ofBytes(value);
      case UUID -> ofBytes("CAST(" + value + " AS BLOB)");
      case STRUCT -> {
        List<Fingerprint> parts = new ArrayList<>(List.of(ofWords(value + " IS NULL")));
        List<Types.NestedField> fields = type.asStructType().fields();
        for (int i = 0; i < fields.size(); i++) {
          parts.add(of(Sql.field(value, i), fields.get(i).type()));
        }
        yield ofAll(parts);
      }
      default -> ofBytes(ExactText.of(value, type));
    };
  }

  static Fingerprint ofAll(List<Fingerprint> parts) {
    return new Fingerprint(parts.stream().flatMap(part -> part.words.stream()).toList());
  }

  private static Fingerprint ofWords(String... words) {
    return new Fingerprint(List.of(words));
  }

  /**
   * A 128-bit number hashes as its halves XORed, so one half goes in again. The bytes themselves
   * tell apart the pairs that have been made to collide in MD5.
   */
  private static Fingerprint ofBytes(String bytes) {
    String digest = "md5_number(" + bytes + ")";
    return ofWords(digest, "(" + digest + " >> 64)", bytes);
  }

  /** The first 64 bits, as a UBIGINT. */
  String high() {
    return mixed(1, words);
  }

  /** The other 64 bits. */
  String low() {
    return mixed(2, words.reversed());
  }

  /** The outer hash mixes in the last word, which the inner only XORs. */
  private static String mixed(int seed, List<String> words) {
    return words.stream()
        .map(word -> ", " + word)
        .collect(Collectors.joining("", "hash(hash(" + seed, "))"));
  }

  /** A condition that these values differ from others of the same types. */
  String differsFrom(Fingerprint other) {
    return IntStream.range(0, words.size())
        .mapToObj(i -> "(" + words.get(i) + ") IS DISTINCT FROM (" + other.words.get(i) + ")")
        .collect(Collectors.joining(" OR ", "(", ")"));
  }
}
