package dev.icekeel.catalog.cache;

import dev.icekeel.table.file.ByteRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Arithmetic on sets of bytes. */
final class Ranges {
  private Ranges() {}

  static boolean overlap(ByteRange one, ByteRange other) {
    return one.offset() < other.end() && other.offset() < one.end();
  }

  /** The same bytes in order, in as few ranges as can be. */
  static List<ByteRange> joined(List<ByteRange> ranges) {
    List<ByteRange> joined = new ArrayList<>();
    for (ByteRange range :
        ranges.stream().sorted(Comparator.comparingLong(ByteRange::offset)).toList()) {
      if (!joined.isEmpty() && range.offset() <= joined.getLast().end()) {
        ByteRange last = joined.removeLast();
        joined.add(ByteRange.between(last.offset(), Math.max(last.end(), range.end())));
      } else if (range.length() > 0) {
        joined.add(range);
      }
    }
    return joined;
  }

  static List<ByteRange> without(List<ByteRange> wanted, List<ByteRange> held) {
    List<ByteRange> rest = new ArrayList<>();
    List<ByteRange> holes = joined(held);
    for (ByteRange range : joined(wanted)) {
      long start = range.offset();
      for (ByteRange hole : holes) {
        if (overlap(range, hole)) {
          rest.add(ByteRange.between(start, hole.offset()));
          start = hole.end();
        }
      }
      rest.add(ByteRange.between(start, range.end()));
    }
    rest.removeIf(range -> range.length() <= 0);
    return rest;
  }

  static Stream<ByteRange> pieces(ByteRange range, int longest) {
    return Stream.iterate(range.offset(), at -> at < range.end(), at -> at + longest)
        .map(at -> new ByteRange(at, Math.min(longest, range.end() - at)));
  }
}
