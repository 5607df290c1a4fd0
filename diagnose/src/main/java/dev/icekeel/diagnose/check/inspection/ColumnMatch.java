package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.LeafTypes;
import dev.icekeel.table.rows.LeafValues;
import dev.icekeel.table.value.Value;
import java.math.BigDecimal;
import java.util.List;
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
      case FileColumn.Struct struct ->
          tableType.isVariantType() ? variantFit(struct) : exactIf(tableType.isStructType());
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

  /** A bound from the file's footer in the table's type, as the values of its rows are. */
  Value converted(Value bound) {
    if (!(stored.shape() instanceof FileColumn.Leaf leaf)) {
      return bound;
    }
    return switch (bound) {
      case Value.Integral number -> LeafValues.of(number.value(), leaf, column.type());
      case Value.Date date -> LeafValues.of((long) date.days(), leaf, column.type());
      case Value.Timestamp time -> LeafValues.of(time.ticks(), leaf, column.type());
      case Value.Text text -> LeafValues.of(text.value(), leaf, column.type());
      case Value.Binary bytes -> LeafValues.of(bytes.value().toArray(), leaf, column.type());
      case Value.Decimal(BigDecimal unsigned)
          when leaf.encoding() == FileColumn.Encoding.UNSIGNED
              && unsigned.toBigInteger().bitLength() < Long.SIZE ->
          new Value.Integral(unsigned.longValue());
      default -> bound;
    };
  }

  /**
   * Older writers stored a variant as a plain group, which is safe to read only if it is not
   * shredded.
   */
  private static Fit variantFit(FileColumn.Struct struct) {
    List<String> names = struct.fields().stream().map(FileColumn::name).sorted().toList();
    if (names.equals(List.of("metadata", "value"))) {
      return Fit.EXACT;
    }
    return names.containsAll(List.of("metadata", "typed_value")) ? Fit.LOOSE : Fit.WRONG;
  }

  /** The file's type, in Iceberg's words where it has them. */
  public String storedType() {
    return stored.shape() instanceof FileColumn.Leaf leaf
            && leaf.encoding() == FileColumn.Encoding.INT96
        ? "INT96 timestamps"
        : stored.describe();
  }

  private static Fit fit(FileColumn.Leaf leaf, Type tableType) {
    Type found = leaf.type();
    if (found.typeId() == Type.TypeID.UNKNOWN || tableType.typeId() == Type.TypeID.UNKNOWN) {
      return Fit.EXACT;
    }
    if (LeafTypes.agreement(leaf, tableType) != LeafTypes.Agreement.USUAL) {
      return Fit.WRONG;
    }
    boolean isLoose =
        switch (tableType.typeId()) {
          case DATE, TIME, BINARY -> found.typeId() != tableType.typeId();
          case TIMESTAMP, TIMESTAMP_NANO ->
              leaf.encoding() == FileColumn.Encoding.INT96
                  || !(found.equals(tableType) || found.typeId() == Type.TypeID.DATE);
          case DECIMAL ->
              ((Types.DecimalType) found).precision() > ((Types.DecimalType) tableType).precision();
          default -> false;
        };
    return isLoose ? Fit.LOOSE : Fit.EXACT;
  }

  private static Fit exactIf(boolean fits) {
    return fits ? Fit.EXACT : Fit.WRONG;
  }
}
