package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.FileColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Counts the nulls of required fields where their struct, list or map is itself there. Statistics
 * cannot tell those from the nulls of a parent.
 */
final class NestedNulls {
  private final List<FileColumn> stored;
  private final List<ColumnMatch> required = new ArrayList<>();
  private final long[] counts;

  NestedNulls(DecodedEntry entry, Footer footer) {
    stored = footer.file().columns();
    Set<Integer> countedElsewhere =
        entry.columns().neverNull().stream()
            .filter(column -> column.type().isPrimitiveType())
            .map(Column::id)
            .collect(Collectors.toSet());
    for (ColumnMatch match : footer.matching().matches()) {
      int id = match.column().id();
      if (match.column().field().isRequired()
          && match.fit() != ColumnMatch.Fit.WRONG
          && !countedElsewhere.contains(id)
          && entry.columns().schema().findField(id) != null) {
        required.add(match);
      }
    }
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

  /** Counts the nulls in a row of all the file's columns. */
  void addRow(List<?> row) {
    for (int i = 0; i < counts.length; i++) {
      List<Integer> positions = required.get(i).positions();
      counts[i] +=
          nulls(row.get(positions.getFirst()), stored.get(positions.getFirst()), positions, 1);
    }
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
