package dev.icekeel.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * A primitive column that has one value in each row: at the top, or inside structs only.
 *
 * @param path the fields from the top-level column down to this one
 */
public record Leaf(List<Types.NestedField> path) {
  public static List<Leaf> of(Schema schema) {
    List<Leaf> leaves = new ArrayList<>();
    collect(schema.asStruct(), List.of(), leaves);
    return leaves;
  }

  private static void collect(
      Types.StructType type, List<Types.NestedField> parents, List<Leaf> leaves) {
    for (Types.NestedField field : type.fields()) {
      List<Types.NestedField> path = Stream.concat(parents.stream(), Stream.of(field)).toList();
      if (field.type().isStructType()) {
        collect(field.type().asStructType(), path, leaves);
      } else if (field.type().isPrimitiveType()) {
        leaves.add(new Leaf(path));
      }
    }
  }

  public int id() {
    return path.getLast().fieldId();
  }

  public Type type() {
    return path.getLast().type();
  }

  /** The column's value, null also where a struct around it is null. */
  public @Nullable Object valueIn(Row row) {
    Object value = row;
    for (Types.NestedField field : path) {
      value = value instanceof Row struct ? struct.get(field.name()) : null;
    }
    return value;
  }
}
