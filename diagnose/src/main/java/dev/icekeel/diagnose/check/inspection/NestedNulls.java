package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.query.file.FileColumn;
import dev.icekeel.table.metadata.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * Counts the nulls of required fields where their struct, list or map is itself there. Statistics
 * cannot tell those from the nulls of a parent.
 */
final class NestedNulls {
  private final List<FileColumn> stored;
  private final List<ColumnMatch> required;
  private final long[] counts;

  NestedNulls(DecodedEntry entry, Footer footer) {
    stored = footer.file().columns();
    Set<Integer> countedElsewhere =
        entry.columns().neverNull().stream()
            .filter(column -> column.type().isPrimitiveType())
            .map(Column::id)
            .collect(Collectors.toSet());
    required =
        footer.matching().matches().stream()
            .filter(
                match ->
                    match.column().field().isRequired()
                        && match.fit() != ColumnMatch.Fit.WRONG
                        && !countedElsewhere.contains(match.column().id())
                        && entry.columns().schema().findField(match.column().id()) != null)
            .toList();
    counts = new long[required.size()];
  }

  /** The columns that have any, in the file's order. */
  Map<Column, Long> found() {
    Map<Column, Long> found = new LinkedHashMap<>();
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        found.put(required.get(i).column(), counts[i]);
      }
    }
    return found;
  }

  /** Takes a row of an ORC or Avro file. */
  void addRow(List<?> row) {
    for (int i = 0; i < counts.length; i++) {
      List<Integer> positions = required.get(i).positions();
      counts[i] +=
          nulls(row.get(positions.getFirst()), stored.get(positions.getFirst()), positions, 1);
    }
  }

  /** Takes, for each column of a Parquet file, how many entries have each definition level. */
  void addLevels(MessageType schema, Map<ColumnDescriptor, long[]> levels) {
    for (int i = 0; i < counts.length; i++) {
      List<String> path = new ArrayList<>();
      Type field = locate(schema, required.get(i).path(), path);
      if (field != null && field.isRepetition(Repetition.OPTIONAL)) {
        // Any leaf below the field stops one level short of it where the field alone is null.
        int level = schema.getMaxDefinitionLevel(path.toArray(String[]::new)) - 1;
        while (!field.isPrimitive() && field.asGroupType().getFieldCount() > 0) {
          field = field.asGroupType().getType(0);
          path.add(field.getName());
        }
        long[] tally =
            field.isPrimitive()
                ? levels.get(schema.getColumnDescription(path.toArray(String[]::new)))
                : null;
        counts[i] += tally == null ? 0 : tally[level];
      }
    }
  }

  /** Fills in the path, with the repeated groups of lists and maps that the names leave out. */
  private static @Nullable Type locate(MessageType schema, List<String> names, List<String> path) {
    Type field = schema;
    for (String name : names) {
      if (field instanceof GroupType group
          && !group.containsField(name)
          && group.getFieldCount() == 1
          && group.getType(0).isRepetition(Repetition.REPEATED)) {
        field = group.getType(0);
        path.add(field.getName());
      }
      if (!(field instanceof GroupType parent) || !parent.containsField(name)) {
        return null;
      }
      field = parent.getType(name);
      path.add(name);
    }
    return field;
  }

  private static long nulls(
      @Nullable Object datum, FileColumn column, List<Integer> positions, int depth) {
    if (depth == positions.size()) {
      return datum == null ? 1 : 0;
    }
    if (!(datum instanceof List<?> items)) {
      return 0;
    }
    int position = positions.get(depth);
    FileColumn child = column.children().get(position);
    return switch (column.shape()) {
      case FileColumn.ListOf _ ->
          items.stream().mapToLong(item -> nulls(item, child, positions, depth + 1)).sum();
      case FileColumn.MapOf _ ->
          items.stream()
              .mapToLong(pair -> nulls(((List<?>) pair).get(position), child, positions, depth + 1))
              .sum();
      default -> nulls(items.get(position), child, positions, depth + 1);
    };
  }
}
