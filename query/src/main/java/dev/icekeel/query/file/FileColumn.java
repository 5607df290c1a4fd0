package dev.icekeel.query.file;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;

/** A column as a file has it, at any depth and in any format. */
public record FileColumn(String name, OptionalInt id, Shape shape) {
  public sealed interface Shape {}

  public record Leaf(Type type, Encoding encoding) implements Shape {}

  public record Struct(List<FileColumn> fields) implements Shape {}

  /** With {@code unwrapped}, DuckDB holds each element, a struct of one field, as that field. */
  public record ListOf(FileColumn element, boolean unwrapped) implements Shape {
    ListOf(FileColumn element) {
      this(element, false);
    }
  }

  /** With {@code asPairs}, DuckDB holds it as a list of structs. */
  public record MapOf(FileColumn key, FileColumn value, boolean asPairs) implements Shape {}

  /** A type that Iceberg does not have. */
  public record Foreign(String description) implements Shape {}

  /** The form in which DuckDB gets a leaf's values. */
  public enum Encoding {
    /** As the type itself. */
    NATIVE,
    /** As {@link Sql#fromStored} takes them. */
    STORED,
    /** As a count of milliseconds. */
    MILLIS,
    /** As a 128-bit count of nanoseconds. */
    WIDE_NANOS,
    /** As a struct of a date and a time in nanoseconds, since no one type holds them all. */
    INT96,
    /** As a struct of a variant's metadata and value. */
    VARIANT_PARTS
  }

  static Leaf leaf(Type type) {
    return new Leaf(type, Encoding.NATIVE);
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

  boolean hasId(int fieldId) {
    return id.isPresent() && id.getAsInt() == fieldId;
  }

  /** The same column with other ids on it and inside it. */
  FileColumn with(OptionalInt newId, List<FileColumn> children) {
    return new FileColumn(
        name,
        newId,
        switch (shape) {
          case Struct _ -> new Struct(children);
          case ListOf list -> new ListOf(children.getFirst(), list.unwrapped());
          case MapOf map -> new MapOf(children.getFirst(), children.getLast(), map.asPairs());
          case Leaf _, Foreign _ -> shape;
        });
  }

  public String describe() {
    return switch (shape) {
      case Leaf leaf -> leaf.type().toString();
      case Struct _ -> "a struct";
      case ListOf _ -> "a list";
      case MapOf _ -> "a map";
      case Foreign foreign -> foreign.description();
    };
  }
}
