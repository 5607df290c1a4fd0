package dev.icekeel.table.manifest;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Bytes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest says of one column in one file, decoded. Whatever is empty is unknown.
 *
 * @param column empty for a field id that no schema has
 */
public record ColumnStatistics(
    int fieldId,
    Optional<Column> column,
    OptionalLong size,
    OptionalLong values,
    OptionalLong nulls,
    OptionalLong nans,
    Optional<Bound> lower,
    Optional<Bound> upper) {
  public String name() {
    return column.map(Column::name).orElse("field " + fieldId);
  }

  /**
   * For a data file every leaf of the schema, and for any file whatever else it has statistics for,
   * such as a column that was dropped.
   */
  public static List<ColumnStatistics> of(ContentFile file, Schema schema, Schemas schemas) {
    Map<Metric, Map<Integer, Long>> counts = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.values()) {
      counts.put(metric, file.counts(metric).orElse(Map.of()));
    }
    Map<Integer, Bytes> lower = file.lowerBounds().orElse(Map.of());
    Map<Integer, Bytes> upper = file.upperBounds().orElse(Map.of());
    Set<Integer> recorded = new TreeSet<>(lower.keySet());
    recorded.addAll(upper.keySet());
    counts.values().forEach(byId -> recorded.addAll(byId.keySet()));

    Map<Integer, Optional<Column>> columns = new LinkedHashMap<>();
    for (Column column : Column.allOf(schema)) {
      if (column.isLeaf()
          && (file.content() == FileContent.DATA || recorded.contains(column.id()))) {
        columns.put(column.id(), Optional.of(column));
      }
    }
    recorded.forEach(id -> columns.putIfAbsent(id, schemas.column(id)));
    List<ColumnStatistics> all = new ArrayList<>();
    for (Map.Entry<Integer, Optional<Column>> known : columns.entrySet()) {
      int id = known.getKey();
      Optional<Column> column = known.getValue();
      all.add(
          new ColumnStatistics(
              id,
              column,
              count(counts, Metric.SIZE, id),
              count(counts, Metric.VALUES, id),
              count(counts, Metric.NULLS, id),
              count(counts, Metric.NANS, id),
              bound(column, lower.get(id)),
              bound(column, upper.get(id))));
    }
    return all;
  }

  private static OptionalLong count(Map<Metric, Map<Integer, Long>> counts, Metric metric, int id) {
    Long count = counts.getOrDefault(metric, Map.of()).get(id);
    return count == null ? OptionalLong.empty() : OptionalLong.of(count);
  }

  private static Optional<Bound> bound(Optional<Column> column, @Nullable Bytes bytes) {
    return Optional.ofNullable(bytes)
        .map(
            stored ->
                column.isPresent()
                    ? Bound.decode(column.get().type(), stored)
                    : new Bound.Malformed(
                        stored, "no schema has this field, so its type is unknown"));
  }
}
