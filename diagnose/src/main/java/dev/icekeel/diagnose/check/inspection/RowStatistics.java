package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.SqlOrder;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.MetadataColumns;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** What the rows of one file come to, gathered in one pass. */
public final class RowStatistics {
  private final List<ColumnFacts> columns;
  private final List<PartitionFacts> partitionFields = new ArrayList<>();
  private final Map<String, Roaring64NavigableMap> deletedPositions = new LinkedHashMap<>();
  private final NestedNulls nestedNulls;
  private final int pathIndex;
  private final int positionIndex;
  private @Nullable Value lastPath;
  private long lastPosition;
  private boolean isSorted = true;
  private long rows;

  /** The rows of a file that belong in another partition, and the first one's value. */
  public record Misfits(Column column, long rows, Optional<Value> example) {}

  /** The extremes and counts of one column. */
  public static final class ColumnFacts {
    private final Column column;
    private @Nullable Value min;
    private @Nullable Value max;
    private long nulls;
    private long nans;

    private ColumnFacts(Column column) {
      this.column = column;
    }

    public Column column() {
      return column;
    }

    public Range range() {
      return new Range(Optional.ofNullable(min), Optional.ofNullable(max));
    }

    public long nulls() {
      return nulls;
    }

    public long nans() {
      return nans;
    }

    private void add(@Nullable Value value) {
      if (value == null) {
        nulls++;
      } else if (SqlOrder.isNaN(value)) {
        nans++;
      } else if (min == null || max == null) {
        min = value;
        max = value;
      } else if (Range.isBelow(max, value)) {
        max = value;
      } else if (Range.isBelow(value, min)) {
        min = value;
      }
    }
  }

  private static final class PartitionFacts {
    final Partition.Item item;
    final int index;
    Optional<Value> lastFit = Optional.empty();
    Optional<Value> example = Optional.empty();
    long misfits;

    PartitionFacts(Partition.Item item, int index) {
      this.item = item;
      this.index = index;
    }
  }

  private RowStatistics(DecodedEntry entry, List<ColumnMatch> matches, NestedNulls nestedNulls) {
    this.nestedNulls = nestedNulls;
    columns = matches.stream().map(match -> new ColumnFacts(match.column())).toList();
    List<Integer> ids = matches.stream().map(match -> match.column().id()).toList();
    pathIndex = ids.indexOf(MetadataColumns.DELETE_FILE_PATH.fieldId());
    positionIndex = ids.indexOf(MetadataColumns.DELETE_FILE_POS.fieldId());
    for (Partition.Item item : entry.file().partition().items()) {
      int index =
          item.field().sourceIds().size() == 1
              ? ids.indexOf(item.field().sourceIds().getFirst())
              : -1;
      if (index >= 0 && entry.file().isData()) {
        partitionFields.add(new PartitionFacts(item, index));
      }
    }
  }

  /** Decodes every page of every column; fails with a {@link DamagedFileException}. */
  public static RowStatistics read(DecodedEntry entry, Footer footer, Progress progress) {
    List<ColumnMatch> matches = footer.matching().comparable();
    var facts = new RowStatistics(entry, matches, new NestedNulls(entry, footer));
    @Nullable Value[] values = new Value[matches.size()];
    RowFile file = footer.file();
    file.forEach(
        file.positions(_ -> true),
        Long.MAX_VALUE,
        row -> {
          if (++facts.rows % 4096 == 0) {
            progress.checkCancelled();
          }
          for (int i = 0; i < values.length; i++) {
            values[i] = matches.get(i).valueIn(row);
          }
          facts.nestedNulls.addRow(row);
          facts.add(values);
        });
    return facts;
  }

  public long rows() {
    return rows;
  }

  public List<ColumnFacts> columns() {
    return columns;
  }

  /** The nulls of the required fields that {@link #columns} cannot speak for. */
  public Map<Column, Long> nestedNulls() {
    return nestedNulls.found();
  }

  public Optional<Misfits> misfits() {
    return partitionFields.stream()
        .filter(field -> field.misfits > 0)
        .findFirst()
        .map(field -> new Misfits(columns.get(field.index).column(), field.misfits, field.example));
  }

  /** For a position delete file: the positions by the path that they are for. */
  public Map<String, Roaring64NavigableMap> deletedPositions() {
    return deletedPositions;
  }

  /** Whether each data file's deleted positions ascend, and lie together in the order of paths. */
  public boolean isSorted() {
    return isSorted;
  }

  private void add(@Nullable Value[] row) {
    for (int i = 0; i < row.length; i++) {
      columns.get(i).add(row[i]);
    }
    for (PartitionFacts field : partitionFields) {
      Optional<Value> value = Optional.ofNullable(row[field.index]);
      if (value.isEmpty() || !value.equals(field.lastFit)) {
        if (PartitionFit.admits(field.item, columns.get(field.index).column().type(), value)) {
          field.lastFit = value;
        } else if (field.misfits++ == 0) {
          field.example = value;
        }
      }
    }
    if (pathIndex >= 0
        && positionIndex >= 0
        && row[pathIndex] instanceof Value.Text path
        && row[positionIndex] instanceof Value.Integral(long position)) {
      isSorted &=
          lastPath == null
              || (path.equals(lastPath) ? lastPosition <= position : Range.isBelow(lastPath, path));
      lastPath = path;
      lastPosition = position;
      deletedPositions
          .computeIfAbsent(path.value(), _ -> new Roaring64NavigableMap())
          .addLong(position);
    }
  }
}
