package dev.icekeel.table.file.lone;

import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/**
 * One value in a {@link Description}, typed so that a terminal, JSON and the window each spell it
 * their way.
 */
public sealed interface DescriptionCell {
  enum Absent implements DescriptionCell {
    /** The file could say, and does not. */
    UNKNOWN("unknown"),
    /** Left to the manifest list, which a lone manifest does not name. */
    INHERITED("inherited"),
    NULL("null"),
    /** There is nothing to say. */
    NOTHING("");

    private final String word;

    Absent(String word) {
      this.word = word;
    }
  }

  record Words(String text) implements DescriptionCell {}

  /** A file's path, of which the end matters most. */
  record Location(String path) implements DescriptionCell {}

  /** A type, an id, SQL or the like. */
  record Code(String text) implements DescriptionCell {}

  record Count(long count) implements DescriptionCell {}

  record Size(long bytes) implements DescriptionCell {}

  /** An id, an offset or a sequence number, which is never grouped or rounded. */
  record Exact(long number) implements DescriptionCell {}

  record SnapshotId(long id) implements DescriptionCell {}

  record Flag(boolean set) implements DescriptionCell {}

  record Time(Instant instant) implements DescriptionCell {}

  record Decoded(Value value) implements DescriptionCell {}

  record Several(List<DescriptionCell> cells) implements DescriptionCell {}

  /** Named values, as in a partition. */
  record Pairs(Map<String, DescriptionCell> cells) implements DescriptionCell {}

  default String text() {
    return switch (this) {
      case Absent absent -> absent.word;
      case Words(String text) -> text;
      case Code(String text) -> text;
      case Location(String path) -> path;
      case Count(long count) -> Quantities.count(count);
      case Size(long bytes) -> Quantities.size(bytes);
      case Exact(long number) -> Long.toString(number);
      case SnapshotId(long id) -> Long.toString(id);
      case Flag(boolean set) -> set ? "yes" : "no";
      case Time(Instant instant) -> Quantities.instant(instant);
      case Decoded(Value value) -> value.text();
      case Several(List<DescriptionCell> cells) ->
          cells.stream().map(DescriptionCell::text).collect(Collectors.joining(", "));
      case Pairs(Map<String, DescriptionCell> cells) ->
          cells.entrySet().stream()
              .map(pair -> pair.getKey() + "=" + pair.getValue().text())
              .collect(Collectors.joining(", "));
    };
  }

  /** What a column of these sorts by; present for the cells that align right. */
  default OptionalLong magnitude() {
    return switch (this) {
      case Count(long count) -> OptionalLong.of(count);
      case Size(long bytes) -> OptionalLong.of(bytes);
      case Exact(long number) -> OptionalLong.of(number);
      default -> OptionalLong.empty();
    };
  }
}
