package dev.icekeel.table.rows;

import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetField.Repetition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Assembles the values of one Parquet field in one row group. The definition and repetition levels
 * of the first leaf below a field say whether it is present and whether it repeats.
 */
final class ParquetNode {
  private final Repetition repetition;
  private final int definitionLevel;
  private final int repetitionLevel;
  private final List<ParquetNode> children = new ArrayList<>();
  private final List<ParquetLeaf> leaves = new ArrayList<>();
  private final @Nullable ParquetLeaf first;

  /** Whether this is the group round a list's or a map's repeated field, or round an element. */
  private boolean isWrapper;

  /** Takes the levels of the field's parent. */
  ParquetNode(
      ParquetField field,
      int parentDefinition,
      int parentRepetition,
      Function<ParquetField, ParquetLeaf> leafOf) {
    repetition = field.repetition();
    definitionLevel = parentDefinition + (repetition == Repetition.REQUIRED ? 0 : 1);
    repetitionLevel = parentRepetition + (repetition == Repetition.REPEATED ? 1 : 0);
    if (!field.isGroup()) {
      leaves.add(leafOf.apply(field));
    }
    List<ParquetField> parts = new ArrayList<>(field.children());
    if (field.logical() == LogicalType.Plain.VARIANT) {
      // A variant's parts are known by name, and may be stored in any order.
      parts.sort(Comparator.comparing(ParquetField::name));
    }
    for (ParquetField child : parts) {
      var node = new ParquetNode(child, definitionLevel, repetitionLevel, leafOf);
      children.add(node);
      leaves.addAll(node.leaves);
    }
    first = leaves.isEmpty() ? null : leaves.getFirst();
    isWrapper = ParquetColumns.isList(field) || ParquetColumns.isMap(field);
    if (ParquetColumns.isList(field) && ParquetColumns.hasThreeLevels(field)) {
      children.getFirst().isWrapper = true;
    }
  }

  /** Reads the next value of each node. */
  static List<?> readEach(List<ParquetNode> nodes) {
    @Nullable Object[] values = new Object[nodes.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = nodes.get(i).read();
    }
    return Arrays.asList(values);
  }

  private @Nullable Object read() {
    if (first == null) {
      return null;
    }
    if (repetition != Repetition.REQUIRED && first.definitionLevel() < definitionLevel) {
      leaves.forEach(ParquetLeaf::advance);
      return repetition == Repetition.REPEATED ? List.of() : null;
    }
    if (repetition != Repetition.REPEATED) {
      return readPresent(first);
    }
    List<@Nullable Object> items = new ArrayList<>();
    do {
      items.add(readPresent(first));
    } while (first.repetitionLevel() == repetitionLevel);
    return items;
  }

  private @Nullable Object readPresent(ParquetLeaf leaf) {
    if (children.isEmpty()) {
      return leaf.read();
    }
    return isWrapper ? children.getFirst().read() : readEach(children);
  }
}
