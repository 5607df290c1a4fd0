package dev.icekeel.viewers.file;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.value.Quantities;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Says which bytes are selected and, for a few bytes, which numbers they could be. */
final class SelectionText {
  private SelectionText() {}

  static String of(ByteRange range, ByteWindow window) {
    if (range.length() == 0) {
      return "Choose a part or a byte";
    }
    String where =
        Quantities.count(range.length(), "byte")
            + " at "
            + range.offset()
            + " (0x"
            + Long.toHexString(range.offset())
            + ")";
    return where + window.bytesOf(range).map(SelectionText::numbers).orElse("");
  }

  private static String numbers(ByteBuffer big) {
    ByteBuffer little = big.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    return switch (big.limit()) {
      case 1 -> " = " + (big.get(0) & 0xff);
      case 4 -> " = " + little.getInt(0) + " little-endian, " + big.getInt(0) + " big-endian";
      case 8 -> " = " + little.getLong(0) + ", or " + little.getDouble(0) + " as a double";
      default -> "";
    };
  }
}
