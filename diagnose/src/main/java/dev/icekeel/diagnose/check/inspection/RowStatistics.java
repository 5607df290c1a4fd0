package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.scan.PartitionFit;
import dev.icekeel.table.value.Range;
import dev.icekeel.table.value.Value;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.MetadataColumns;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** What the rows of one file come to, gathered in one pass. */
public final class RowStatistics {
  private static final int ROWS_BETWEEN_CANCEL_CHECKS = 4096;

  private final Footer footer;
  private final List<ColumnTally> tallies;
  private final Map<Integer, ColumnFacts> columns = new LinkedHashMap<>();
  private final List<Map<Integer, ColumnFacts>> parts = new ArrayList<>();
  private final List<PartitionFacts> partitionFields = new ArrayList<>();
  private final Map<String, Roaring64NavigableMap> deletedPositions = new LinkedHashMap<>();
  private final @Nullable ColumnMatch deletedPath;
  private final @Nullable ColumnMatch deletedPosition;
  private @Nullable Value lastPath;
  private long lastPosition;
  private boolean isSorted = true;
  private long rows;
  private long rowsInPart;

  /** The rows of a file that belong in another partition, and the first one's value. */
  public record Misfits(Column column, long rows, Optional<Value> example) {}

  private static final class PartitionFacts {
    final Partition.Item item;
    final ColumnMatch source;
    Optional<Value> lastFit = Optional.empty();
    Optional<Value> example = Optional.empty();
    long misfits;

    PartitionFacts(Partition.Item item, ColumnMatch source) {
      this.item = item;
      this.source = source;
    }

    void add(List<?> row) {
      Optional<Value> value = Optional.ofNullable(source.valueIn(row));
      if (value.isEmpty() || !value.equals(lastFit)) {
        if (PartitionFit.admits(item, source.column().type(), value)) {
          lastFit = value;
        } else if (misfits++ == 0) {
          example = value;
        }
      }
    }
  }

  private RowStatistics(DecodedEntry entry, Footer footer) {
    this.footer = footer;
    tallies = ColumnTally.allOf(footer);
    Map<Integer, ColumnMatch> plain = new HashMap<>();
    for (ColumnMatch match : footer.matching().leaves()) {
      if (!match.column().repeated()) {
        plain.put(match.column().id(), match);
      }
    }
    deletedPath = plain.get(MetadataColumns.DELETE_FILE_PATH.fieldId());
    deletedPosition = plain.get(MetadataColumns.DELETE_FILE_POS.fieldId());
    for (Partition.Item item : entry.file().partition().items()) {
      List<Integer> sources = item.field().sourceIds();
      ColumnMatch source = sources.size() == 1 ? plain.get(sources.getFirst()) : null;
      if (source != null && entry.file().isData()) {
        partitionFields.add(new PartitionFacts(item, source));
      }
    }
  }

  /** Decodes every page of every column; fails with a {@link DamagedFileException}. */
  public static RowStatistics read(DecodedEntry entry, Footer footer, Progress progress) {
    var facts = new RowStatistics(entry, footer);
    RowFile file = footer.file();
    file.forEach(
        file.positions(_ -> true),
        Long.MAX_VALUE,
        row -> {
          if (++facts.rows % ROWS_BETWEEN_CANCEL_CHECKS == 0) {
            progress.checkCancelled();
          }
          facts.add(row);
        });
    do {
      facts.endPart();
    } while (facts.parts.size() < footer.parts().size());
    return facts;
  }

  public Footer footer() {
    return footer;
  }

  public long rows() {
    return rows;
  }

  /** By field id, each of the table's columns that the file holds in a fitting type. */
  public Map<Integer, ColumnFacts> columns() {
    return columns;
  }

  /** The same within one of the footer's {@link Footer#parts}. */
  public Map<Integer, ColumnFacts> columnsInPart(int number) {
    return parts.get(number);
  }

  public Optional<Misfits> misfits() {
    return partitionFields.stream()
        .filter(field -> field.misfits > 0)
        .findFirst()
        .map(field -> new Misfits(field.source.column(), field.misfits, field.example));
  }

  /** For a position delete file: the positions by the path that they are for. */
  public Map<String, Roaring64NavigableMap> deletedPositions() {
    return deletedPositions;
  }

  /** Whether each data file's deleted positions ascend, and lie together in the order of paths. */
  public boolean isSorted() {
    return isSorted;
  }

  private void add(List<?> row) {
    while (parts.size() < footer.parts().size()
        && rowsInPart == footer.parts().get(parts.size()).rows()) {
      endPart();
    }
    rowsInPart++;
    ColumnTally.addEach(tallies, row);
    for (PartitionFacts field : partitionFields) {
      field.add(row);
    }
    if (deletedPath != null
        && deletedPosition != null
        && deletedPath.valueIn(row) instanceof Value.Text path
        && deletedPosition.valueIn(row) instanceof Value.Integral(long position)) {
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

  private void endPart() {
    Map<Integer, ColumnFacts> part = new LinkedHashMap<>();
    tallies.forEach(tally -> tally.moveTo(part));
    part.forEach(
        (id, facts) ->
            columns.computeIfAbsent(id, _ -> new ColumnFacts(facts.column())).add(facts));
    parts.add(part);
    rowsInPart = 0;
  }
}
