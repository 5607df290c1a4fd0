package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.LeafTypes;
import dev.icekeel.table.rows.LeafValues;
import dev.icekeel.table.value.Bytes;
import dev.icekeel.table.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link ColumnFacts} of one column of a file, and of all inside it, row by row. */
final class ColumnTally {
  private final FileColumn.Shape shape;
  private final List<ColumnTally> children = new ArrayList<>();
  private final boolean hasOrder;

  /** Null for a column that is not the table's, or is of the wrong type. */
  private @Nullable ColumnFacts facts;

  private ColumnTally(
      FileColumn stored, List<Integer> positions, Map<List<Integer>, Column> matched) {
    shape = stored.shape();
    Column column = matched.get(positions);
    hasOrder =
        column != null
            && column.type().isPrimitiveType()
            && column.type().typeId() != Type.TypeID.UNKNOWN;
    if (column != null) {
      facts = new ColumnFacts(column);
      for (FileColumn child : stored.children()) {
        List<Integer> childPositions = new ArrayList<>(positions);
        childPositions.add(children.size());
        children.add(new ColumnTally(child, childPositions, matched));
      }
    }
  }

  /** A tally for each top-level column of a file. */
  static List<ColumnTally> allOf(Footer footer) {
    Map<List<Integer>, Column> matched = new HashMap<>();
    for (ColumnMatch match : footer.matching().matches()) {
      if (match.fit() != ColumnMatch.Fit.WRONG) {
        matched.put(match.positions(), match.column());
      }
    }
    List<ColumnTally> tallies = new ArrayList<>();
    for (FileColumn column : footer.file().columns()) {
      tallies.add(new ColumnTally(column, List.of(tallies.size()), matched));
    }
    return tallies;
  }

  /** Counts a row, a struct or a map's entry, with a tally for each of its fields. */
  static void addEach(List<ColumnTally> tallies, List<?> fields) {
    for (int i = 0; i < tallies.size(); i++) {
      tallies.get(i).add(fields.get(i));
    }
  }

  /** Hands over the facts so far, by field id, and starts again. */
  void moveTo(Map<Integer, ColumnFacts> byId) {
    if (facts != null) {
      byId.put(facts.column().id(), facts);
      facts = new ColumnFacts(facts.column());
      children.forEach(child -> child.moveTo(byId));
    }
  }

  private void add(@Nullable Object datum) {
    if (facts == null) {
      return;
    }
    if (datum == null) {
      facts.addNull();
    } else if (hasOrder && shape instanceof FileColumn.Leaf leaf) {
      addLeaf(datum, leaf, facts);
    } else {
      facts.addUnordered();
      if (datum instanceof List<?> parts) {
        addParts(parts, facts);
      }
    }
  }

  private static void addLeaf(Object datum, FileColumn.Leaf leaf, ColumnFacts facts) {
    Type type = facts.column().type();
    Value value = LeafValues.of(datum, leaf, type);
    if (LeafTypes.convert(datum, leaf, type) == null) {
      facts.addUnordered();
      facts.addInvalid(value);
    } else {
      facts.add(value);
    }
  }

  private void addParts(List<?> parts, ColumnFacts ofWhole) {
    switch (shape) {
      case FileColumn.ListOf _ -> parts.forEach(children.getFirst()::add);
      case FileColumn.MapOf map -> addEntries(parts, map, ofWhole);
      default -> addEach(children, parts);
    }
  }

  private void addEntries(List<?> entries, FileColumn.MapOf map, ColumnFacts ofMap) {
    Set<Object> keys = new HashSet<>();
    for (Object entry : entries) {
      List<?> pair = (List<?>) entry;
      addEach(children, pair);
      Object key = pair.getFirst();
      if (entries.size() > 1
          && key != null
          && !keys.add(key instanceof byte[] bytes ? Bytes.of(bytes) : key)) {
        ofMap.addInvalid(
            map.key().shape() instanceof FileColumn.Leaf leaf
                ? LeafValues.of(key, leaf, leaf.type())
                : new Value.Text(key.toString()));
      }
    }
  }
}
