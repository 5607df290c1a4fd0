package dev.icekeel.table.rows;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** A column as a file has it, at any depth and in any format. */
public record FileColumn(String name, OptionalInt id, Shape shape) {
  public sealed interface Shape {}

  /** A primitive or a variant, as the Iceberg type that is nearest to the stored one. */
  public record Leaf(Type type, Encoding encoding) implements Shape {}

  public record Struct(List<FileColumn> fields) implements Shape {}

  /**
   * A list.
   *
   * @param twoLevel whether it is an old Parquet list, whose repeated field is itself the element
   */
  public record ListOf(FileColumn element, boolean twoLevel) implements Shape {
    ListOf(FileColumn element) {
      this(element, false);
    }
  }

  public record MapOf(FileColumn key, FileColumn value) implements Shape {}

  /** A type that Iceberg does not have. */
  public record Foreign(String description) implements Shape {}

  /** How a leaf's values are stored, where its type does not say. */
  public enum Encoding {
    /** In the type's own unit. */
    PLAIN,
    /** An Avro time or timestamp in milliseconds. */
    MILLIS,
    /** A time in nanoseconds, which is read cut to microseconds. */
    NANOS,
    /** An unsigned 64-bit integer, which is read as a decimal where no long holds it. */
    UNSIGNED,
    /** An ORC timestamp, which has nanoseconds whatever its type. */
    WIDE_NANOS,
    /** A Parquet timestamp as a Julian day and nanoseconds. */
    INT96
  }

  static Leaf leaf(Type type) {
    return new Leaf(type, Encoding.PLAIN);
  }

  static Type timestamp(boolean nanos, boolean utc) {
    if (nanos) {
      return utc ? Types.TimestampNanoType.withZone() : Types.TimestampNanoType.withoutZone();
    }
    return utc ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
  }

  public List<FileColumn> children() {
    return switch (shape) {
      case Struct struct -> struct.fields();
      case ListOf list -> List.of(list.element());
      case MapOf map -> List.of(map.key(), map.value());
      case Leaf _, Foreign _ -> List.of();
    };
  }

  /** This column and all inside it. */
  public Stream<FileColumn> tree() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(FileColumn::tree));
  }

  public boolean hasId(int fieldId) {
    return id.isPresent() && id.getAsInt() == fieldId;
  }

  /** The same column with other ids on it and inside it. */
  public FileColumn with(OptionalInt newId, List<FileColumn> children) {
    return new FileColumn(
        name,
        newId,
        switch (shape) {
          case Struct _ -> new Struct(children);
          case ListOf list -> new ListOf(children.getFirst(), list.twoLevel());
          case MapOf map -> new MapOf(children.getFirst(), children.getLast());
          case Leaf _, Foreign _ -> shape;
        });
  }

  public String describe() {
    return switch (shape) {
      case Leaf leaf when leaf.encoding() == Encoding.NANOS -> "time in nanoseconds";
      case Leaf leaf when leaf.encoding() == Encoding.UNSIGNED -> "unsigned long";
      case Leaf leaf -> leaf.type().toString();
      case Struct _ -> "a struct";
      case ListOf _ -> "a list";
      case MapOf _ -> "a map";
      case Foreign foreign -> foreign.description();
    };
  }
}
