package dev.icekeel.table.metadata;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * A field of a schema, at any depth.
 *
 * @param name the full name, as in {@code ship.town} or {@code tags.element}
 * @param repeated whether it lies inside a list or a map
 */
public record Column(String name, Types.NestedField field, int depth, boolean repeated) {
  public int id() {
    return field.fieldId();
  }

  public Type type() {
    return field.type();
  }

  /** Whether files can hold statistics for it: anything but a struct, list or map. */
  public boolean isLeaf() {
    return !type().isNestedType();
  }

  /** False if its type is an {@link UnrecognizedType}. */
  public boolean isRecognized() {
    return !(type() instanceof UnrecognizedType);
  }

  /** Every field of a schema, each followed by those inside it. */
  public static List<Column> allOf(Schema schema) {
    return allOf(schema.asStruct());
  }

  public static List<Column> allOf(Types.StructType struct) {
    List<Column> columns = new ArrayList<>();
    collect(struct, "", 0, false, columns);
    return List.copyOf(columns);
  }

  private static void collect(
      Type.NestedType parent, String prefix, int depth, boolean repeated, List<Column> columns) {
    for (Types.NestedField field : parent.fields()) {
      var column =
          new Column(prefix + field.name(), field, depth, repeated || !parent.isStructType());
      columns.add(column);
      if (!column.isLeaf()) {
        collect(
            field.type().asNestedType(),
            column.name() + ".",
            depth + 1,
            column.repeated(),
            columns);
      }
    }
  }

  /** The type, with "struct", "list" or "map" for all that lies inside one. */
  public String typeText() {
    return isLeaf() ? type().toString() : type().typeId().name().toLowerCase(Locale.ROOT);
  }

  /** Whether the column is a float or a double. */
  public boolean canHoldNaN() {
    return type().typeId() == Type.TypeID.FLOAT || type().typeId() == Type.TypeID.DOUBLE;
  }
}
