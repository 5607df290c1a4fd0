package dev.icekeel.table.file.lone;

import dev.icekeel.table.value.Value;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/** Short ways to make cells of values that may be absent. */
final class DescriptionCells {
  private DescriptionCells() {}

  static DescriptionCell words(String text) {
    return new DescriptionCell.Words(text);
  }

  static DescriptionCell words(Optional<String> text) {
    return text.map(DescriptionCells::words).orElse(DescriptionCell.Absent.NOTHING);
  }

  static DescriptionCell words(Collection<String> texts) {
    return new DescriptionCell.Several(texts.stream().map(DescriptionCells::words).toList());
  }

  static DescriptionCell words(Enum<?> constant) {
    return words(constant.name().toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  static DescriptionCell code(String text) {
    return new DescriptionCell.Code(text);
  }

  static DescriptionCell code(Optional<String> text) {
    return text.map(DescriptionCells::code).orElse(DescriptionCell.Absent.NOTHING);
  }

  static DescriptionCell path(String path) {
    return new DescriptionCell.Location(path);
  }

  static DescriptionCell path(Optional<String> path) {
    return path.map(DescriptionCells::path).orElse(DescriptionCell.Absent.NOTHING);
  }

  static DescriptionCell count(long count) {
    return new DescriptionCell.Count(count);
  }

  static DescriptionCell count(OptionalLong count) {
    return either(count, DescriptionCell.Count::new, DescriptionCell.Absent.UNKNOWN);
  }

  static DescriptionCell size(long bytes) {
    return new DescriptionCell.Size(bytes);
  }

  static DescriptionCell size(OptionalLong bytes) {
    return either(bytes, DescriptionCell.Size::new, DescriptionCell.Absent.UNKNOWN);
  }

  static DescriptionCell exact(long number) {
    return new DescriptionCell.Exact(number);
  }

  static DescriptionCell exact(OptionalLong number) {
    return either(number, DescriptionCell.Exact::new, DescriptionCell.Absent.NOTHING);
  }

  static DescriptionCell exact(OptionalInt number) {
    return number.isPresent() ? exact(number.getAsInt()) : DescriptionCell.Absent.NOTHING;
  }

  static DescriptionCell exact(Collection<? extends Number> numbers) {
    return new DescriptionCell.Several(
        numbers.stream().map(number -> exact(number.longValue())).toList());
  }

  static DescriptionCell snapshot(long id) {
    return new DescriptionCell.SnapshotId(id);
  }

  static DescriptionCell snapshot(OptionalLong id) {
    return either(id, DescriptionCell.SnapshotId::new, DescriptionCell.Absent.NOTHING);
  }

  static DescriptionCell time(Optional<Instant> instant) {
    return instant
        .<DescriptionCell>map(DescriptionCell.Time::new)
        .orElse(DescriptionCell.Absent.UNKNOWN);
  }

  static DescriptionCell decoded(Optional<? extends Value> value) {
    return value
        .<DescriptionCell>map(DescriptionCell.Decoded::new)
        .orElse(DescriptionCell.Absent.UNKNOWN);
  }

  static DescriptionCell pairs(Map<String, String> texts) {
    Map<String, DescriptionCell> cells = new LinkedHashMap<>();
    texts.forEach((key, text) -> cells.put(key, words(text)));
    return new DescriptionCell.Pairs(cells);
  }

  private static DescriptionCell either(
      OptionalLong number, LongFunction<DescriptionCell> present, DescriptionCell absent) {
    return number.isPresent() ? present.apply(number.getAsLong()) : absent;
  }
}
