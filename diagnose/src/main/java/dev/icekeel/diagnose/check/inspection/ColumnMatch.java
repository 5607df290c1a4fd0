package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.LeafValues;
import dev.icekeel.table.value.Value;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file, and the table's column that readers take it for.
 *
 * @param path the names down to it in the file
 * @param positions its place within each struct on the way
 */
public record ColumnMatch(
    FileColumn stored, List<String> path, List<Integer> positions, Column column) {
  public enum Fit {
    EXACT,
    /** Iceberg Java reads it rightly, but the specification does not ask that of a reader. */
    LOOSE,
    WRONG
  }

  public Fit fit() {
    Type tableType = column.type();
    return switch (stored.shape()) {
      case FileColumn.Leaf leaf -> fit(leaf, tableType);
      case FileColumn.Struct _ -> exactIf(tableType.isStructType() || tableType.isVariantType());
      case FileColumn.ListOf _ -> exactIf(tableType.isListType());
      case FileColumn.MapOf _ -> exactIf(tableType.isMapType());
      case FileColumn.Foreign _ -> Fit.WRONG;
    };
  }

  /** This column's value in a row of all the file's columns. It must lie in no list or map. */
  @Nullable Value valueIn(List<?> row) {
    Object datum = row;
    for (int i = 0; i < positions.size() && datum != null; i++) {
      datum = ((List<?>) datum).get(positions.get(i));
    }
    return datum != null && stored.shape() instanceof FileColumn.Leaf leaf
        ? LeafValues.of(datum, leaf, column.type())
        : null;
  }

  /** The file's type, in Iceberg's words where it has them. */
  public String storedType() {
    return stored.shape() instanceof FileColumn.Leaf leaf
            && leaf.encoding() == FileColumn.Encoding.INT96
        ? "INT96 timestamps"
        : stored.describe();
  }

  private static Fit fit(FileColumn.Leaf leaf, Type tableType) {
    Type.TypeID found = leaf.type().typeId();
    if (found == Type.TypeID.UNKNOWN) {
      return Fit.EXACT;
    }
    return switch (tableType.typeId()) {
      case UNKNOWN -> Fit.EXACT;
      case LONG -> exactIf(found == Type.TypeID.LONG || found == Type.TypeID.INTEGER);
      case DOUBLE -> exactIf(found == Type.TypeID.DOUBLE || found == Type.TypeID.FLOAT);
      case DATE -> found == Type.TypeID.INTEGER ? Fit.LOOSE : exactIf(found == Type.TypeID.DATE);
      case TIME -> found == Type.TypeID.LONG ? Fit.LOOSE : exactIf(found == Type.TypeID.TIME);
      case TIMESTAMP, TIMESTAMP_NANO -> timestampFit(leaf, tableType);
      case DECIMAL -> decimalFit(leaf.type(), (Types.DecimalType) tableType);
      case STRING -> exactIf(found == Type.TypeID.STRING || found == Type.TypeID.BINARY);
      case BINARY -> found == Type.TypeID.STRING ? Fit.LOOSE : exactIf(found == Type.TypeID.BINARY);
      case UUID, FIXED -> exactIf(found == Type.TypeID.UUID || found == Type.TypeID.BINARY);
      case GEOMETRY, GEOGRAPHY ->
          exactIf(found == Type.TypeID.GEOMETRY || found == Type.TypeID.BINARY);
      default -> exactIf(found == tableType.typeId());
    };
  }

  private static Fit timestampFit(FileColumn.Leaf leaf, Type tableType) {
    if (leaf.encoding() == FileColumn.Encoding.INT96) {
      return Fit.LOOSE;
    }
    if (leaf.type().equals(tableType) || leaf.type().typeId() == Type.TypeID.DATE) {
      return Fit.EXACT;
    }
    // ORC keeps nanoseconds whatever the unit, and a zone flag does not change the stored count.
    return leaf.type().typeId() == tableType.typeId()
            || leaf.encoding() == FileColumn.Encoding.WIDE_NANOS
        ? Fit.LOOSE
        : Fit.WRONG;
  }

  private static Fit decimalFit(Type found, Types.DecimalType tableType) {
    if (found instanceof Types.DecimalType decimal && decimal.scale() == tableType.scale()) {
      return decimal.precision() <= tableType.precision() ? Fit.EXACT : Fit.LOOSE;
    }
    return Fit.WRONG;
  }

  private static Fit exactIf(boolean fits) {
    return fits ? Fit.EXACT : Fit.WRONG;
  }
}
