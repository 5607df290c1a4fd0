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
final class Cells {
  private Cells() {}

  static Cell words(String text) {
    return new Cell.Words(text);
  }

  static Cell words(Optional<String> text) {
    return text.map(Cells::words).orElse(Cell.Absent.NOTHING);
  }

  static Cell words(Collection<String> texts) {
    return new Cell.Several(texts.stream().map(Cells::words).toList());
  }

  static Cell words(Enum<?> constant) {
    return words(constant.name().toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  static Cell code(String text) {
    return new Cell.Code(text);
  }

  static Cell code(Optional<String> text) {
    return text.map(Cells::code).orElse(Cell.Absent.NOTHING);
  }

  static Cell path(String path) {
    return new Cell.Location(path);
  }

  static Cell path(Optional<String> path) {
    return path.map(Cells::path).orElse(Cell.Absent.NOTHING);
  }

  static Cell count(long count) {
    return new Cell.Count(count);
  }

  static Cell count(OptionalLong count) {
    return either(count, Cell.Count::new, Cell.Absent.UNKNOWN);
  }

  static Cell size(long bytes) {
    return new Cell.Size(bytes);
  }

  static Cell size(OptionalLong bytes) {
    return either(bytes, Cell.Size::new, Cell.Absent.UNKNOWN);
  }

  static Cell exact(long number) {
    return new Cell.Exact(number);
  }

  static Cell exact(OptionalLong number) {
    return either(number, Cell.Exact::new, Cell.Absent.NOTHING);
  }

  static Cell exact(OptionalInt number) {
    return number.isPresent() ? exact(number.getAsInt()) : Cell.Absent.NOTHING;
  }

  static Cell exact(Collection<? extends Number> numbers) {
    return new Cell.Several(numbers.stream().map(number -> exact(number.longValue())).toList());
  }

  static Cell snapshot(long id) {
    return new Cell.SnapshotId(id);
  }

  static Cell snapshot(OptionalLong id) {
    return either(id, Cell.SnapshotId::new, Cell.Absent.NOTHING);
  }

  static Cell time(Optional<Instant> instant) {
    return instant.<Cell>map(Cell.Time::new).orElse(Cell.Absent.UNKNOWN);
  }

  static Cell decoded(Optional<? extends Value> value) {
    return value.<Cell>map(Cell.Decoded::new).orElse(Cell.Absent.UNKNOWN);
  }

  static Cell pairs(Map<String, String> texts) {
    Map<String, Cell> cells = new LinkedHashMap<>();
    texts.forEach((key, text) -> cells.put(key, words(text)));
    return new Cell.Pairs(cells);
  }

  private static Cell either(OptionalLong number, LongFunction<Cell> present, Cell absent) {
    return number.isPresent() ? present.apply(number.getAsLong()) : absent;
  }
}
