package dev.icekeel.table.file.parquet;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;

/**
 * A node of a Parquet schema, exactly as stored: the repeated groups inside lists and maps are
 * nodes too.
 *
 * @param path the names from the top-level column down to this node; empty for the root
 * @param physical absent for a group
 * @param length the width of a {@code FIXED_LEN_BYTE_ARRAY}, otherwise 0
 */
public record ParquetField(
    String name,
    List<String> path,
    OptionalInt id,
    Repetition repetition,
    Optional<Physical> physical,
    int length,
    LogicalType logical,
    List<ParquetField> children) {

  public enum Repetition {
    REQUIRED,
    OPTIONAL,
    REPEATED
  }

  public enum Physical {
    BOOLEAN,
    INT32,
    INT64,
    INT96,
    FLOAT,
    DOUBLE,
    BYTE_ARRAY,
    FIXED_LEN_BYTE_ARRAY
  }

  public boolean isGroup() {
    return physical.isEmpty();
  }

  /** Every node below this one, parents before their children. */
  public Stream<ParquetField> descendants() {
    return children.stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
  }

  /** The Iceberg type of a leaf; absent where there is none, or its values have no order. */
  public Optional<Type.PrimitiveType> orderedType() {
    return isGroup() ? Optional.empty() : IcebergForms.orderedType(this);
  }

  public String dottedPath() {
    return String.join(".", path);
  }

  /** The physical type in the words of Parquet's own tools, as in "int64" or "group". */
  public String physicalText() {
    return physical.map(type -> type.name().toLowerCase(Locale.ROOT)).orElse("group")
        + (length > 0 ? "(" + length + ")" : "");
  }
}
