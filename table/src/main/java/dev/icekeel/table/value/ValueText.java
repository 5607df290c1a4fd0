package dev.icekeel.table.value;

import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** Spellings that several kinds of {@link Value} share. */
final class ValueText {
  private ValueText() {}

  /**
   * Writes a number without an exponent unless it is huge or tiny. Java turns to an exponent at ten
   * million, well within what tables hold.
   */
  static String withoutExponent(String shortest, double value) {
    double size = Math.abs(value);
    if (!shortest.contains("E") || size >= 1e16 || size < 1e-6) {
      return shortest;
    }
    String plain = new BigDecimal(shortest).stripTrailingZeros().toPlainString();
    return plain.contains(".") ? plain : plain + ".0";
  }

  static String time(LocalTime time) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }
}
